import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { useLoaded } from '../common/use-loaded';

export const trustHint = (): string =>
  t('Tools that it marks as read-only then run without asking. All others still ask.');

export const programWarning = (): string =>
  t('A server is a program, and can do whatever you can on this computer. Add only those whose source you know.');

export function SecretsNote(): ReactNode {
  const { value: vault } = useLoaded(() => api('servers.vault'));
  if (!vault) return null;
  const text =
    vault === 'keychain'
      ? t("Keys and tokens are kept in this computer's keychain.")
      : t('Keys and tokens are kept in a file that only you can read, because this computer has no keychain.');
  return <div className="hint">{text}</div>;
}
