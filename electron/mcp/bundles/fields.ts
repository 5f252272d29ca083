/** A bundle's settings. Each is kept as text. */
import { isAbsolute } from 'node:path';
import type { BundleField } from '../../../src/shared/bundles';
import { WrenchyError } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { expandHome } from '../../system/paths';
import { fill } from './launch';
import type { Manifest } from './manifest';

/** `stored` are the entry's values, in which a secret is a reference. */
export function fieldsOf(manifest: Manifest, stored: Record<string, string> = {}): BundleField[] {
  return Object.entries(manifest.user_config ?? {}).map(([key, { default: usual, ...field }]) => {
    const { type, title, description, required, multiple, min, max } = field;
    const isKept = /\$\{(secret|input):/.test(stored[key] ?? '');
    const sensitive = field.sensitive || isKept;
    const fallback = fill([usual ?? (type === 'boolean' ? false : [])].flat().join('\n'));
    const value = isKept ? '' : (stored[key] ?? fallback);
    return { key, type, title, description, required, multiple, sensitive, min, max, value, isKept };
  });
}

/** The value as it is to be stored. */
export function checked({ type, title, required, multiple, min, max, isKept }: BundleField, given: string): string {
  const refuse = (fault: Msg): never => {
    throw new WrenchyError('bad-input', fault);
  };
  const items = (multiple ? given.split(/\r?\n/) : [given]).map((item) => item.trim()).filter(Boolean);
  if (items.length === 0 && required && !isKept) refuse(msg('bundles.needsValue', { title }));
  const stored = items.map((item) => {
    if (type === 'boolean')
      return /^(true|false)$/i.test(item) ? item.toLowerCase() : refuse(msg('bundles.mustTrueFalse', { title }));
    if (type === 'string') return item;
    if (type !== 'number')
      return isAbsolute(expandHome(item)) ? expandHome(item) : refuse(msg('bundles.needsFullPath', { title }));
    if (!Number.isFinite(Number(item))) refuse(msg('bundles.mustNumberPoint', { title }));
    if (Number(item) < (min ?? -Infinity)) refuse(msg('bundles.mustLeast', { title, min }));
    return Number(item) > (max ?? Infinity) ? refuse(msg('bundles.mustMost', { title, max })) : item;
  });
  return stored.join('\n');
}
