/** What the backslashes in a quoted string mean. Models write Windows paths and regular expressions without escaping them. */

const MAX_PATH_CHARS = 1000;
const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };
const ESCAPE = /\\(u[0-9a-fA-F]{4}|[^])/g;

/** A drive, a network share, a variable, or the current, parent or home folder. */
const ROOTED_PATH = /^(?:[a-z]:|\\\\[\w.$?-]+|%\w+%|\.\.?|~)\\[^"<>|:\n]*$/i;
const NAME = /^(?! )[\p{L}\p{M}\p{N}_.,'*?()&@#~/ -]+(?<! )$/u;
/** After a backslash: a class of a regular expression, or a line break that no lower-case name goes on from. */
const NOT_A_NAME = /^(?:[dswDSWrt](?![\p{L}\p{N}_.])|n(?!\p{Ll})|[()?,'])/u;
/** A path from its drive on, inside a longer text. A space belongs to it only as in `Program Files (x86)`. */
const INNER_PATH = /\b[a-zA-Z]:(?:\\(?!n(?!\p{Ll}))(?:[^\\\s"'<>|:]| (?=[\p{Lu}(])(?!\w:))+)+/u;
const PATH_OR_ESCAPE = new RegExp(`${ESCAPE.source}|${INNER_PATH.source}`, 'gu');
const LAST_PATH = new RegExp(`${INNER_PATH.source}$`, 'u');

function isPath(text: string): boolean {
  if (text.length > MAX_PATH_CHARS) return false;
  if (ROOTED_PATH.test(text)) return true;
  const names = text.replace(/\\$/, '').split('\\');
  return names.every((name, index) =>
    index === 0 ? name === '' || NAME.test(name) : NAME.test(name) && !NOT_A_NAME.test(name),
  );
}

/** Whether a backslash after this text would end a folder's path, and so not escape the quote that follows. */
export function endsInPath(text: string): boolean {
  return text.length <= MAX_PATH_CHARS && !text.includes('\\"') && (isPath(text) || LAST_PATH.test(text));
}

function characterOf(code: string): string {
  return code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (CONTROLS[code] ?? code);
}

export function decode(text: string): string {
  return text.replace(ESCAPE, (_, code: string) => characterOf(code));
}

/**
 * Decodes a string that holds an escape which JSON doesn't have. A path is taken as written. In other text the
 * unknown escapes stay, and so do `\b` and `\f`, which are far likelier a word boundary or `\frac` than control characters.
 */
export function decodeLoosely(text: string): string {
  if (isPath(text)) return text;
  return text.replace(PATH_OR_ESCAPE, (written, code?: string) => {
    if (code !== undefined) return /^(["'\\/nrt]|u.{4})$/.test(code) ? characterOf(code) : written;
    // `if x:\nreturn` has the shape of a drive too.
    return /^[A-Z]|\\[^nrt]/.test(written) ? written : decode(written);
  });
}
