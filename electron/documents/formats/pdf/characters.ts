/** A page's characters, as runs of text with their places. */
import type { Fragment } from '../../layout/fragment';
import { isRightToLeft } from '../../layout/fragment';
import { MARK } from '../../marks';
import type { Box, Pdfium } from './pdfium';

export interface PageText {
  /** By the quarter turns at which they are written, and then by each other angle, such as that of a watermark. */
  turns: Fragment[][];
  characters: number;
  /** Those whose font doesn't say what they are. */
  unknown: number;
  /** Those that are not drawn, as when a scanner has put its own recognition under the picture. */
  invisible: number;
}

/** In ems. */
const WORD_GAP = 0.15;
const RUN_GAP = 0.45;
const SLANTED_WIDTH = 0.9;
/** For each quarter turn, the side of a letter's box at which it ends. */
const FAR_SIDE = [2, 1, 0, 3];
const INVISIBLE = 3;
const DEGREE = Math.PI / 180;
/** Lines that lean by less are level enough, as in the text that a scanner adds. */
const MIN_SLANT = 2 * DEGREE;
const LIGATURES = /[\uFB00-\uFB06\uFB50-\uFDCF\uFE70-\uFEFC]/g;

/** Turns a point so that text at these quarter turns runs from left to right, and y grows downwards. */
export function upright(turn: number, x: number, y: number): [x: number, y: number] {
  return turn === 0 ? [x, -y] : turn === 1 ? [y, x] : turn === 2 ? [-x, y] : [-y, -x];
}

const ACCENTS: Record<string, string> = {
  '`': '\u0300',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¨': '\u0308',
  '˚': '\u030A',
  ˇ: '\u030C',
  '¸': '\u0327',
};

/** TeX and older typesetters print an accent and its letter on top of each other, in either order. */
function accented(one: string, other: string): string | undefined {
  const [accent, letter] = ACCENTS[one] ? [ACCENTS[one], other] : [ACCENTS[other], one];
  return accent && /[a-zı]/i.test(letter) ? (letter.replace('ı', 'i') + accent).normalize() : undefined;
}

const levelled = (slant: number, x: number, y: number): [x: number, y: number] => [
  x * Math.cos(slant) + y * Math.sin(slant),
  x * Math.sin(slant) - y * Math.cos(slant),
];

/** `strokes` are the thin lines on the page, of which some may strike text out. */
export function textOfPage(pdfium: Pdfium, page: number, strokes: Box[]): PageText {
  const { raw, out } = pdfium;
  const text = raw.FPDFText_LoadPage!(page);
  const result: PageText = { turns: [[], [], [], []], characters: 0, unknown: 0, invisible: 0 };
  const printed = new Map<number, number[]>();
  let [object, size, turn, isInvisible, afterSpace, wasStruck] = [0, 0, 0, false, false, false];
  let wasRepeated = false as boolean;
  const slants: number[] = [];
  let run: Fragment | undefined;
  let crossing: Box[] = [];

  for (let index = 0, count = raw.FPDFText_CountChars!(text); index < count; index++) {
    let code = raw.FPDFText_GetUnicode!(text, index);
    if (code === 32 || code === 13 || code === 10 || code === 9 || code === 0xa0) {
      afterSpace ||= code !== 13 && code !== 10 && !raw.FPDFText_IsGenerated!(text, index);
      continue;
    }
    const own = raw.FPDFText_GetTextObject!(text, index);
    const isNewObject = own !== object;
    if (isNewObject) {
      raw.FPDFText_GetMatrix!(text, index, out);
      const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
      const fontSize = raw.FPDFText_GetFontSize!(text, index);
      const angle = Math.atan2(b, a) + (fontSize < 0 ? Math.PI : 0);
      const quarters = Math.round(angle / (90 * DEGREE));
      const isLike = (slant: number): boolean => Math.abs(slant - angle) < DEGREE / 2;
      const isSlanted = Math.abs(angle - quarters * 90 * DEGREE) > MIN_SLANT;
      if (isSlanted && !slants.some(isLike)) [slants[slants.length], result.turns[result.turns.length]] = [angle, []];
      const direction = isSlanted ? 4 + slants.findIndex(isLike) : (quarters + 4) % 4;
      if (direction !== turn) run = undefined;
      [object, turn, size] = [own, direction, Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b))];
      isInvisible = raw.FPDFTextObj_GetTextRenderMode!(own) === INVISIBLE;
      // A font of drawn shapes may have any scale.
      raw.FPDFText_GetLooseCharBox!(text, index, out);
      const height = Math.abs(turn % 2 ? pdfium.float(2) - pdfium.float(0) : pdfium.float(1) - pdfium.float(3));
      if (!(size > height / 4)) size = height || 1;
    }
    raw.FPDFText_GetLooseCharBox!(text, index, out);
    raw.FPDFText_GetCharOrigin!(text, index, out + 16, out + 24);
    const [originX, originY] = [pdfium.memory.HEAPF64[(out >> 3) + 2]!, pdfium.memory.HEAPF64[(out >> 3) + 3]!];
    const slant = turn < 4 ? undefined : slants[turn - 4];
    const [start, y] = slant === undefined ? upright(turn, originX, originY) : levelled(slant, originX, originY);
    // The box of a slanted letter is not its width.
    const end = Math.max(
      start,
      slant === undefined ? pdfium.float(FAR_SIDE[turn]!) * (turn < 2 ? 1 : -1) : start + size * SLANTED_WIDTH,
    );

    if (code === 2 || code === 0xad || code === 0xfffe) code = 45;
    const isUnknown =
      code < 32 || code === 0xfffd || code > 0x10ffff || raw.FPDFText_HasUnicodeMapError!(text, index) === 1;
    // Bold is sometimes made by printing a text again, a hair to the side.
    const key = ((Math.round(y / size) + turn * 2000) * 0x10000 + code) | 0;
    const places = printed.get(key);
    const isLigature = run && places?.at(-1) === start && places.at(-3) === index - 1;
    // Where two texts overlap, a letter may also meet its like by chance.
    const mayRepeat = wasRepeated || isNewObject || (!!run && start < run.right - size * 0.1);
    wasRepeated =
      mayRepeat &&
      !isLigature &&
      !!places?.some(
        (x, at) =>
          at % 3 === 2 &&
          Math.abs(x - start) < (slant === undefined ? (end - start) * 0.4 : size * 0.1) &&
          Math.abs(places[at - 1]! - y) < size * 0.15,
      );
    if (wasRepeated) continue;
    if (places) places.push(index, y, start);
    else printed.set(key, [index, y, start]);
    result.characters++;
    if (isUnknown) result.unknown++;
    if (isInvisible) result.invisible++;
    const character = code < 32 || code > 0x10ffff ? '' : String.fromCodePoint(code);

    const isBackwards = code > 0x58f && isRightToLeft(character);
    const gap = !run
      ? 0
      : isBackwards || run.isRightToLeft
        ? Math.max(start - run.right, run.left - end)
        : start - run.right;
    const joined =
      run &&
      gap < -size * 0.2 &&
      gap > -size &&
      Math.abs(y - run.y) < size / 2 &&
      accented(run.text.slice(-1), character);
    if (run && joined) {
      Object.assign(run, { text: run.text.slice(0, -1) + joined, right: Math.max(run.right, end) });
      continue;
    }
    const goesOn =
      run &&
      Math.abs(y - run.y) < size * 0.1 &&
      Math.abs(size - run.size) < size * 0.1 &&
      gap < size * (afterSpace ? 2 * RUN_GAP : RUN_GAP) &&
      (gap > -size * (isNewObject ? 0.3 : 1) || run.isRightToLeft);
    if (!goesOn || !run) {
      if (wasStruck && run) run.text += MARK.end;
      result.turns[turn]!.push((run = { text: '', left: start, right: end, y, size, order: index, afterSpace }));
      crossing =
        turn === 0
          ? strokes.filter(({ top, bottom }) => Math.abs((top + bottom) / 2 - originY - size * 0.3) < size * 0.17)
          : [];
      wasStruck = false;
    }
    const isStruck =
      crossing.length > 0 && crossing.some(({ left, right }) => left < (start + end) / 2 && (start + end) / 2 < right);
    if (wasStruck && !isStruck) run.text += MARK.end;
    if (goesOn && (afterSpace || gap > size * WORD_GAP)) run.text += ' ';
    if (isStruck && !wasStruck) run.text += MARK.struck;
    run.text += character;
    run.left = Math.min(run.left, start);
    run.right = Math.max(run.right, end);
    if (isBackwards) run.isRightToLeft = true;
    [afterSpace, wasStruck] = [false, isStruck];
  }
  if (wasStruck && run) run.text += MARK.end;
  raw.FPDFText_ClosePage!(text);
  for (const fragment of result.turns.flat())
    fragment.text = fragment.text.replace(LIGATURES, (joined) => joined.normalize('NFKC'));
  return result;
}
