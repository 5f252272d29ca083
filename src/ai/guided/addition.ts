/** Text that goes at the end of a file. */
import { stems, words } from '../../shared/text';

/** Words such as "the line" may stand between the verb and the text. */
const MAX_LEAD = 2;
/** Words such as "to the list" may follow it. */
const MAX_TRAIL = 3;

const isShort = (token = ''): boolean => /^\p{Ll}{1,3}$/u.test(token);

/**
 * What a request may want added: its words from the verb up to the file, or after the file, less a few at either end.
 * A small model left to itself often takes only a part. File names in the request are blanked with `\0`.
 */
export function additionsIn(request: string, verbs: string[], file: string): string[] {
  const tokens = request
    .replace(/[.!?\s]+$/, '')
    .replaceAll('\0', ' \0 ')
    .split(/\s+/)
    .filter((token) => token !== '' && !/^[:,;]$/.test(token));
  const verbAt = tokens.findIndex((token) => verbs.includes(words(token).join(' ')));
  const name = stems(file.replace(/\.\w+$/, '')).filter((stem) => stem.length > 3);
  const isFile = (token: string): boolean =>
    token === '\0' ||
    token.endsWith(':') ||
    (!request.includes('\0') && stems(token).some((stem) => name.includes(stem)));
  const runs: string[][] = [[]];
  for (const token of tokens.slice(Math.max(0, verbAt) + 1)) {
    if (isFile(token)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  const afterColon = /:\s/.test(request);
  const run =
    (afterColon ? runs.at(-1) : runs.find((some) => !some.every(isShort))) ??
    runs.find((some) => some.length > 0) ??
    [];
  if (afterColon && run.length > 0) return [run.join(' ')];
  const hasName = request.includes('\0');
  // "on my" in "butter on my shopping list" belongs to the file.
  for (let n = 0; n < 2 && !hasName && run !== runs.at(-1) && run.length > 1 && isShort(run.at(-1)); n++) run.pop();
  const mayHaveLead = run.length > 1 && (verbAt < 0 || isShort(run[0]) || run !== runs[0]);
  const options: string[][] = [];
  for (let lead = 0; lead <= (mayHaveLead ? MAX_LEAD : 0); lead++) {
    for (let trail = 0; trail <= (hasName ? 1 : MAX_TRAIL); trail++) {
      if (trail === 0 || isShort(run.at(-trail))) options.push(run.slice(lead, run.length - trail));
    }
  }
  return options
    .filter((option) => option.length > 0 && (option.length === run.length || !option.every(isShort)))
    .map((option) => option.join(' '));
}

/** The text to append, without lines that the file has already, and marked as an item if the file ends in a list. */
export function additionTo(file: string, text: string): string | undefined {
  const existing = file.split('\n').map((line) => line.trim());
  const marker =
    /^\s*(?:[-*+] (?:\[[ x]\] )?)/.exec(file.trimEnd().split('\n').at(-1) ?? '')?.[0].replace('[x]', '[ ]') ?? '';
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !existing.includes(line.trim()));
  if (lines.length === 0) return undefined;
  const items = lines.map((line) => (marker ? marker + line.replace(/^\s*[-*+] (\[.\] )?/, '') : line));
  return `${file === '' || file.endsWith('\n') ? '' : '\n'}${items.join('\n')}\n`;
}
