import type { ReactNode } from 'react';

export function Icon({ name, className = '' }: { name: string; className?: string }): ReactNode {
  return <i className={`pi pi-${name} ${className}`} aria-hidden="true" />;
}
