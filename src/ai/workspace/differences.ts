/** What sets two files apart that are largely the same, such as an estimate and its bill. A small model sees no difference. */
import { baseName, filledLines } from '../../shared/text';

const MIN_SHARED = 2;
const MAX_OWN = 8;

/** Two price lists may share no line, and differ only in their figures. */
export const withoutFigures = (line: string): string => line.replace(/\d+(?:[.,]\d+)*/g, '0');

/** For the first of the texts, by their paths, and the first other one in which a third of their lines have the same `shape`. */
export function differencesAmong(texts: [path: string, text: string][], shape = (line: string) => line): string[] {
  const [best, ...others] = texts.map(([path, text]) => ({ name: baseName(path), lines: filledLines(text) }));
  if (!best) return [];
  for (const other of others) {
    const shared = best.lines.filter((line) => other.lines.includes(line));
    const own = [other, best].map(({ name, lines }) => ({
      name,
      lines: lines.filter((line) => !shared.includes(line)),
    }));
    const most = Math.max(...own.map(({ lines }) => lines.length));
    const shapes = other.lines.map(shape);
    const alike = best.lines.filter((line) => shapes.includes(shape(line)));
    if (alike.length < Math.max(MIN_SHARED, most / 2) || most > MAX_OWN) continue;
    return own
      .filter(({ lines }) => lines.length > 0)
      .map(({ name, lines }) => `Only in ${name}: ${lines.join(' / ')}`);
  }
  return [];
}
