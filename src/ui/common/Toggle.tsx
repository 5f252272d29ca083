import type { ReactNode } from 'react';
import { Field } from './controls';

interface Props {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** With an `id`, a label elsewhere names it. */
export function Switch({ id, label, checked, onChange }: Props & { id?: string }): ReactNode {
  return (
    <input
      id={id}
      type="checkbox"
      role="switch"
      aria-label={id ? undefined : label}
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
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
