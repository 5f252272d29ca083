import { Checkbox } from 'primereact/checkbox';

import { useEffect, useRef, type ReactNode } from 'react';

interface Props {
  checked: boolean;
  /** Some of what it stands for is ticked. */
  mixed?: boolean;
  onChange(checked: boolean): void;
  /** For a screen reader, where `children` say less. */
  label?: string;
  children: ReactNode;
}

export function Check({ checked, mixed = false, onChange, label, children }: Props): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => void (box.current && (box.current.indeterminate = mixed)));
  return (
    <label className="check">
      <Checkbox
        inputRef={box}
        checked={checked || mixed}
        icon={mixed ? 'pi pi-minus' : undefined}
        onChange={() => onChange(!checked)}
        pt={{ input: { 'aria-label': label } }}
      />
      {children}
    </label>
  );
}
