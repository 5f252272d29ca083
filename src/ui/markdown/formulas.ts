/** Finds formulas in Markdown, in the four ways that models write them, and leaves prices and code alone. */

/** Private characters, which start the code spans that stand for formulas. */
const MARKS = { inline: '\uE000', display: '\uE001' };

const SPANS = new RegExp(
  [
    /^[ \t>]*(?<fence>`{3,}(?!`)|~{3,}(?!~))[^`\n]*\n[^]*?(?:\k<fence>|(?![^]))/,
    /(?<ticks>`{1,9})[^`]{1,2000}?\k<ticks>|https?:\/\/\S+/,
    /\$\$(?<dollars>[^$]{1,2000})\$\$/,
    /\\\[(?<brackets>[^]{1,2000}?)\\\]/,
    /\\\((?<parentheses>[^]{1,500}?)\\\)/,
    /\\[^]/,
    // As in Pandoc: no space inside either sign, and no digit after the second.
    /(?<![\w$])\$(?<single>[^\s$](?:[^$\n`]{0,300}[^\s$\\`])?)\$(?![\w$])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** What stands between two prices: a number, then a dash or plain words. */
const PRICES = /^\d[\d.,]*([-–/,]$|[^\\^_=]*\s\p{L}{2})/u;

/** Turns each formula into a code span, which Markdown leaves as it is. */
export function markFormulas(markdown: string): string {
  return markdown.replace(SPANS, (whole: string, ...rest: unknown[]) => {
    const { dollars, brackets, parentheses, single } = rest.at(-1) as Record<string, string | undefined>;
    // Brackets are also escaped for being just that.
    const display = dollars ?? (brackets !== undefined && /[\\^_=+<>/*\n]/.test(brackets) ? brackets : undefined);
    const tex = display ?? parentheses ?? (single && !PRICES.test(single) ? single : undefined);
    if (!tex?.trim()) return whole;
    const mark = display === undefined ? MARKS.inline : MARKS.display;
    return `\`${mark}${encodeURIComponent(
      tex
        .replace(/\n[ \t]*>/g, '\n')
        .toWellFormed()
        .trim(),
    )}\``;
  });
}

export function formulaIn(code: string): { tex: string; display: boolean } | undefined {
  if (code[0] !== MARKS.inline && code[0] !== MARKS.display) return undefined;
  try {
    return { tex: decodeURIComponent(code.slice(1)), display: code[0] === MARKS.display };
  } catch {
    return undefined;
  }
}
