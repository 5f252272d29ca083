import { Dropdown } from 'primereact/dropdown';
import type { ReactNode } from 'react';

/** A dropdown takes an empty value for none. */
const EMPTY = '\u0000';

export interface PickProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange(value: Value): void;
}

export function Picker<Value extends string>({
  label,
  value,
  options,
  onChange,
  id,
}: PickProps<Value> & { id?: string }): ReactNode {
  return (
    <Dropdown
      inputId={id}
      aria-label={label}
      pt={{
        root: { 'aria-activedescendant': undefined },
        select: { 'aria-hidden': true },
        trigger: { 'aria-hidden': true },
      }}
      options={options.map(([own, text]) => ({ value: own || EMPTY, label: text }))}
      value={value || EMPTY}
      onChange={(event) => onChange((event.value === EMPTY ? '' : event.value) as Value)}
    />
  );
}
