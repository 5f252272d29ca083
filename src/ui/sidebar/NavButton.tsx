import { Button, type ButtonProps } from 'primereact/button';
import type { ReactNode } from 'react';

export function NavButton({ icon, label, ...rest }: ButtonProps & { icon: string; label: string }): ReactNode {
  return (
    <Button text className="nav-item" icon={`pi pi-${icon}`} label={label} pt={{ label: { dir: 'auto' } }} {...rest} />
  );
}
