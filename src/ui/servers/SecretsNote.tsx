import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { useLoaded } from '../state/use-loaded';

export const trustHint = (): string => t('servers.trustHint');

export const programWarning = (): string => t('servers.programWarning');

export function SecretsNote(): ReactNode {
  const { value: vault } = useLoaded(() => api('servers.vault'));
  if (!vault) return null;
  const text = vault === 'keychain' ? t('servers.keysTokensKeptComputer') : t('servers.keysTokensKept');
  return <div className="hint">{text}</div>;
}
