/** Buttons that open a panel or a menu beside them, on the platform's popovers. */
import { useId, useRef, useState, type ReactNode } from 'react';
import { Icon, IconButton } from './controls';
import { moveFocus } from './keyboard';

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
