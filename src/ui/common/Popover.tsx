/** Buttons that open a panel or a menu beside them, on the platform's popovers. */
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Icon, IconButton } from './controls';

interface PopoverProps {
  icon: string;
  label: string;
  role?: 'dialog' | 'menu';
  /** Drawn only while it is open. */
  children(close: () => void): ReactNode;
}

export function Popover({ icon, label, role = 'dialog', children }: PopoverProps): ReactNode {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={icon} label={label} popoverTarget={id} aria-haspopup={role} aria-expanded={open} />
      <div
        id={id}
        ref={panel}
        popover="auto"
        className="popover card"
        role={role}
        aria-label={label}
        onToggle={(event) => event.target === event.currentTarget && setOpen(event.newState === 'open')}
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

/** Moves the focus among the matching elements of a list with the arrow keys, Home and End. */
export function moveFocus(event: KeyboardEvent<HTMLElement>, selector: string): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = items.indexOf(event.target as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}

export interface MenuItem {
  icon: string;
  label: string;
  hint?: string;
  danger?: boolean;
  run(): unknown;
}

export function MenuButton({ icon, label, items }: { icon: string; label: string; items(): MenuItem[] }): ReactNode {
  return (
    <Popover icon={icon} label={label} role="menu">
      {(close) => (
        <div className="menu" onKeyDown={(event) => (event.key === 'Tab' ? close() : moveFocus(event, 'button'))}>
          {items().map((item, index) => (
            <button
              key={index}
              type="button"
              role="menuitem"
              className={item.danger ? 'danger' : ''}
              autoFocus={index === 0}
              onClick={() => (close(), item.run())}
            >
              <Icon name={item.icon} />
              <span className="ellipsis grow">{item.label}</span>
              {item.hint && <span className="hint">{item.hint}</span>}
            </button>
          ))}
        </div>
      )}
    </Popover>
  );
}
