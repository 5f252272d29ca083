import { useState, type ReactNode } from 'react';

import { Icon } from './Icon';

/**
 * A row that opens. What is inside is drawn only while it is open. It is the browser's own `details`, since a chat or a
 * log holds hundreds of them, and PrimeReact's Panel gives each one a toggle button, state and a transition.
 */
export function Disclosure({
  summary,
  className = '',
  children,
}: {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details
      className={`disclosure ${className}`}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary>
        {summary}
        <Icon name="chevron-down" className="chevron" />
      </summary>
      {open && <div className="disclosed">{children}</div>}
    </details>
  );
}
