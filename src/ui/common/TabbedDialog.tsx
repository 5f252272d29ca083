import type { ReactNode } from 'react';

import { Modal } from './Modal';

import { Tabs } from './Tabs';

interface Props<Tab extends string> {
  title: string;
  screens: Record<Tab, [title: string, Screen: () => ReactNode]>;
  active: NoInfer<Tab>;
  onChange(tab: NoInfer<Tab>): void;
}

export function TabbedDialog<Tab extends string>({ title, screens, active, onChange }: Props<Tab>): ReactNode {
  const tabs = Object.fromEntries(Object.keys(screens).map((tab) => [tab, screens[tab as Tab][0]])) as Record<
    Tab,
    string
  >;
  const [, Screen] = screens[active] as [string, () => ReactNode];
  return (
    <Modal title={title} className="tabbed">
      <Tabs tabs={tabs} active={active} onChange={onChange}>
        <div className="settings-panel">
          <Screen />
        </div>
      </Tabs>
    </Modal>
  );
}
