import { TabPanel, TabView } from 'primereact/tabview';
import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Tab extends string> {
  /** Each tab's title. */
  tabs: Record<Tab, string>;
  active: NoInfer<Tab>;
  onChange(tab: NoInfer<Tab>): void;
  /** What the active tab shows. */
  children: ReactNode;
}

export function Tabs<Tab extends string>({ tabs, active, onChange, children }: Props<Tab>): ReactNode {
  const names = Object.keys(tabs) as Tab[];
  return (
    <TabView activeIndex={names.indexOf(active)} onTabChange={({ index }) => onChange(names[index]!)}>
      {names.map((name) => (
        <TabPanel
          key={name}
          header={tabs[name]}
          pt={{
            // The arrow keys would only move the focus.
            headerAction: {
              onKeyUp: ({ key }: KeyboardEvent) => /^(Arrow|Home|End)/.test(key) && name !== active && onChange(name),
            },
          }}
        >
          {children}
        </TabPanel>
      ))}
    </TabView>
  );
}
