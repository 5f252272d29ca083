import { lazy, Suspense, useState, type ReactNode } from 'react';

import { IconButton } from './buttons';

const PopupMenu = lazy(() => import('./PopupMenu'));

export interface MenuItem {
  icon: string;
  label: string;
  hint?: string;
  danger?: boolean;
  run(): unknown;
}

export interface PopupProps {
  /** The button that it opens beside. */
  anchor: HTMLElement;
  label: string;
  onClose(): void;
}

interface Props {
  icon: string;
  label: string;
  /** Drawn only while it is open. */
  popup(props: PopupProps): ReactNode;
  role: 'menu' | 'dialog';
}

export function PopupButton({ icon, label, popup, role }: Props): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <IconButton
        icon={icon}
        label={label}
        aria-haspopup={role}
        aria-expanded={!!anchor}
        onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
      />
      <Suspense>{anchor && popup({ anchor, label, onClose: () => setAnchor(undefined) })}</Suspense>
    </>
  );
}

export function MenuButton({ icon, label, items }: { icon: string; label: string; items(): MenuItem[] }): ReactNode {
  return (
    <PopupButton icon={icon} label={label} role="menu" popup={(props) => <PopupMenu {...props} items={items()} />} />
  );
}
