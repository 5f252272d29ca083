import { InputSwitch } from 'primereact/inputswitch';
import type { ReactNode } from 'react';
import { Field } from './controls';

interface Props {
  label: string;
  hint?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, hint, checked, onChange }: Props): ReactNode {
  return (
    <Field label={label} hint={hint} inline>
      {(id) => <InputSwitch inputId={id} checked={checked} onChange={(event) => onChange(event.value)} />}
    </Field>
  );
}
