import { InputSwitch } from 'primereact/inputswitch';
import type { ReactNode } from 'react';
import { Field } from './Field';

interface Props {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** With an `id`, a label elsewhere names it. */
export function Switch({ id, label, checked, onChange }: Props & { id?: string }): ReactNode {
  return (
    <InputSwitch
      inputId={id}
      checked={checked}
      onChange={({ value }) => onChange(value)}
      pt={{ root: { role: undefined, 'aria-checked': undefined }, input: { 'aria-label': id ? undefined : label } }}
    />
  );
}

export function Toggle({ hint, ...props }: Props & { hint?: string }): ReactNode {
  return (
    <Field label={props.label} hint={hint} inline>
      {(id) => <Switch id={id} {...props} />}
    </Field>
  );
}
