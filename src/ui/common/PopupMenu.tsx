import { Menu } from 'primereact/menu';
import { useRef, type ReactNode, type SyntheticEvent } from 'react';
import { Icon } from './Icon';
import type { MenuItem, PopupProps } from './MenuButton';
import { AT_ONCE, useShowOnceMounted } from './popups';

export default function PopupMenu({ anchor, label, onClose, items }: PopupProps & { items: MenuItem[] }): ReactNode {
  const menu = useRef<Menu>(null);
  useShowOnceMounted(() => menu.current?.show({ currentTarget: anchor } as unknown as SyntheticEvent));
  const model = items.map(({ icon, label: text, hint, danger, run }) => ({
    label: [text, hint].filter(Boolean).join(' '),
    className: danger ? 'danger' : undefined,
    command: () => (anchor.focus(), run()),
    template: (
      <div className="p-menuitem-content">
        <span className="p-menuitem-link">
          <Icon name={icon} className="p-menuitem-icon" />
          <span className="ellipsis grow">{text}</span>
          {hint && <span className="hint"> {hint}</span>}
        </span>
      </div>
    ),
  }));
  return (
    <Menu
      ref={menu}
      popup
      model={model}
      pt={{ menu: { 'aria-label': label } }}
      transitionOptions={AT_ONCE}
      onHide={onClose}
    />
  );
}
