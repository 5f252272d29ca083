import type { ReactNode } from 'react';
import { api } from '../api';
import { useLoaded } from '../common/hooks';

export const TRUST_HINT = 'Tools that it marks as read-only then run without asking. All others still ask.';

export function SecretsNote(): ReactNode {
  const { value: vault } = useLoaded(() => api('servers.vault'));
  if (!vault) return null;
  const place =
    vault === 'keychain'
      ? "this computer's keychain"
      : 'a file that only you can read, because this computer has no keychain';
  return <div className="hint">{`Keys and tokens are kept in ${place}. mcp.json only refers to them.`}</div>;
}
