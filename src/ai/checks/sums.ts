/** Redoes the sums that a text in English notation writes out. A small model picks the right figures and adds them wrong. */
const FIGURE = String.raw`\p{Sc}?\d+(?:,\d{3})*(?:\.\d+)?`;
const SIGN = String.raw` [-+*/×÷−x] `;
/** Not the end of something longer, whose start would change the result. */
const SUM = new RegExp(
  String.raw`(?<![\p{L}\p{N}\p{Sc}.,:%^/-]|[\d)%]${SIGN})(${FIGURE}(?:${SIGN}${FIGURE})+) = (-?${FIGURE})(?![\d%/]|[.,:]\d|${SIGN})`,
  'gu',
);
/** A remark such as the name in "240 (Tom) + 85 (Lena)", or the units in "6 metres * 32 per metre = 192". */
const REMARK =
  /(?<=\d)(?: \(\p{L}[^()\n]*\)|(?: (?!(?:x|million|billion|thousand|percent) )\p{Ll}+){1,2}(?= [+*×=] ))/gu;

const valueOf = (figure: string): number => Number(figure.replace(/[^\d.-]/g, ''));
const tidy = (value: number): number => Number(value.toFixed(4));

function resultOf(figures: number[], signs: string[]): number {
  const terms = figures.slice(0, 1);
  for (const [at, sign] of signs.entries()) {
    const figure = figures[at + 1] ?? NaN;
    if ('+-−'.includes(sign)) terms.push(sign === '+' ? figure : -figure);
    else terms.push((terms.pop() ?? NaN) * ('/÷'.includes(sign) ? 1 / figure : figure));
  }
  return tidy(terms.reduce((sum, term) => sum + term));
}

export interface Sum {
  /** As it should be. */
  text: string;
  /** The text had another result, perhaps because it went on from a wrong one. */
  wasWrong: boolean;
}

export function sumsIn(text: string): Sum[] {
  const righted = new Map<number, number>();
  const sums = new Map<string, boolean>();
  for (const [, left = '', right = ''] of text.replace(REMARK, '').replaceAll('**', '').matchAll(SUM)) {
    const pieces = left.split(' ');
    const figures = pieces.flatMap((piece, at) => (at % 2 ? [] : (righted.get(valueOf(piece)) ?? valueOf(piece))));
    const signs = pieces.filter((_, at) => at % 2);
    const result = resultOf(figures, signs);
    const rounding = 0.5 / 10 ** (right.split('.')[1]?.length ?? 0);
    if (!Number.isFinite(result)) continue;
    const wasWrong = Math.abs(result - valueOf(right)) > rounding;
    if (wasWrong) righted.set(valueOf(right), result);
    sums.set(
      `${figures.map((figure, at) => (at ? `${signs[at - 1]} ${figure}` : figure)).join(' ')} = ${result}`,
      wasWrong,
    );
  }
  return [...sums].map(([sum, wasWrong]) => ({ text: sum, wasWrong }));
}
