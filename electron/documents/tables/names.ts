/** Finding and listing things by their names. */
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { clip, fold } from '../../../src/shared/text';

/** Text as it is compared: without case, accents or odd spaces. */
export function plain(text: string): string {
  return fold(text.normalize('NFKC'))
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** Only the letters and digits. */
export const bare = (text: string): string => plain(text).replace(/[^\p{L}\p{N}]/gu, '');

/** The one item that a name means, forgiving case, accents, punctuation and a unit in brackets. */
export function named<T extends { name?: string }>(items: T[], wanted: string): T | undefined {
  const withoutUnit = (text: string): string => bare(text.replace(/[([].*/, ''));
  const exact = items.find(({ name }) => name === wanted);
  if (exact) return exact;
  for (const [ofName, ofWanted] of [
    [plain, plain],
    [bare, bare],
    [withoutUnit, bare],
  ] as const) {
    const found = items.filter(({ name = '' }) => ofName(name) === ofWanted(wanted));
    if (found.length === 1 && ofWanted(wanted)) return found[0];
  }
  return undefined;
}

export function listed(names: (string | undefined)[], most = 60): string {
  const shown = names.slice(0, most).map((name) => clip(name ?? '', 60));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export function sheetNamed<T extends { name?: string }>(sheets: T[], wanted: string, file: string): T {
  const sheet = named(sheets, wanted);
  if (sheet) return sheet;
  const names = listed(sheets.map(({ name }) => name));
  throw badInput(msg('tables.hasNoSheet', { file, wanted, names }));
}
