import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { t } from '../../shared/i18n';
import { Banner } from './Banner';
import { LinkButton } from './buttons';

/** Keeps a part that fails to draw from taking the window with it. */
export class Boundary extends Component<{ children: ReactNode; fallback?: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: messageOf(error) };
  }

  override render(): ReactNode {
    const { cause } = this.state;
    if (cause === undefined) return this.props.children;
    const reload = <LinkButton label={t('common.reload')} onClick={() => location.reload()} />;
    return this.props.fallback ?? <Banner actions={reload}>{`${t('common.cannotShown')} ${cause}`}</Banner>;
  }
}
