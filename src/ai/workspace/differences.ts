/** What sets two files apart that are largely the same, such as an estimate and its bill. A small model sees no difference. */
import { baseName, filledLines } from '../../shared/text';

const MIN_SHARED = 2;
const MAX_OWN = 8;

/** For the first of the texts, by their paths, and the first other one that shares a third of their lines. */
export function differencesAmong(texts: [path: string, text: string][]): string[] {
  const [best, ...others] = texts.map(([path, text]) => ({ name: baseName(path), lines: filledLines(text) }));
  if (!best) return [];
  for (const other of others) {
    const shared = best.lines.filter((line) => other.lines.includes(line));
    const own = [other, best].map(({ name, lines }) => ({
      name,
      lines: lines.filter((line) => !shared.includes(line)),
    }));
    const most = Math.max(...own.map(({ lines }) => lines.length));
    if (shared.length < Math.max(MIN_SHARED, most / 2) || most > MAX_OWN) continue;
    return own
      .filter(({ lines }) => lines.length > 0)
      .map(({ name, lines }) => `Only in ${name}: ${lines.join(' / ')}`);
  }
  return [];
}
