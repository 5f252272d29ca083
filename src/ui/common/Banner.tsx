import { Message } from 'primereact/message';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/errors';
import { translated } from '../../shared/i18n';
import { Icon } from './Icon';

export function Banner({
  tone = 'error',
  children,
  actions,
}: {
  tone?: 'error' | 'info';
  children: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  const content = (
    <>
      <Icon name={tone === 'error' ? 'exclamation-circle' : 'info-circle'} />
      <div className="grow">
        <div className="banner-text">{children}</div>
        {actions && <div className="row wrap">{actions}</div>}
      </div>
    </>
  );
  return (
    <Message
      className="banner"
      severity={tone}
      content={content}
      role={tone === 'error' ? 'alert' : 'note'}
      aria-live={undefined}
    />
  );
}

export function ProblemBanner({ problem }: { problem?: Problem }): ReactNode {
  return problem && <Banner>{translated(problem, 'message')}</Banner>;
}
