/** Puts fragments into lines, and cuts each line into cells where a gap is wider than between words. */
import { marked } from '../marks';
import type { Fragment, Span } from './fragment';

export interface Cell extends Span {
  text: string;
  order: number;
  fragments: Fragment[];
}

export interface Line {
  y: number;
  size: number;
  /** From left to right. */
  cells: Cell[];
}

/** In ems. */
const [WORD_GAP, CELL_GAP, SPACED_GAP, SHIFT] = [0.15, 0.8, 1.5, 0.15];
const BULLET = /^([•◦▪■●○–*\uF0A7\uF0B7☐☒-]|\p{Sc}|\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\d{1,2}(\.\d{1,2}){2,}\.?)$/iu;

function isApart(before: Fragment, right: number, next: Fragment): boolean {
  const em = Math.min(before.size, next.size);
  const followsOn = next.afterSpace && next.order > before.order && next.order - before.order <= before.text.length + 1;
  return next.left - right > em * (followsOn ? SPACED_GAP : CELL_GAP);
}

function textOf(fragments: Fragment[]): string {
  const isBackwards = fragments.some(({ isRightToLeft }) => isRightToLeft);
  const ordered = isBackwards ? fragments.toReversed() : fragments;
  return ordered
    .map((fragment, at) => {
      const { text, y, size } = fragment;
      const [before, after] = [ordered[at - 1], ordered[at + 1]];
      const gap = !before ? 0 : isBackwards ? before.left - fragment.right : fragment.left - before.right;
      const base = [before, after].find(
        (other) => other && other.size >= size * 0.95 && Math.abs(other.y - y) > other.size * SHIFT,
      );
      const isShifted =
        base &&
        text.length < 12 &&
        fragment.order < Infinity &&
        (size < base.size * 0.9 ||
          (base === before && base.text.length > text.length && /^\d{1,2}$/.test(text) && gap < size * WORD_GAP));
      // Texts that overlap are not one word either.
      const space =
        before &&
        (gap > Math.min(size, before.size) * WORD_GAP ||
          (gap < -size * 0.3 && !isShifted) ||
          gap < -size * 0.6 ||
          fragment.afterSpace ||
          before.order === Infinity)
          ? ' '
          : '';
      return space + (isShifted ? marked(y < base.y ? 'raised' : 'lowered', text) : text);
    })
    .join('');
}

function cellsOf(fragments: Fragment[]): Cell[] {
  const cells: Omit<Cell, 'text'>[] = [];
  for (const fragment of fragments.sort((a, b) => a.left - b.left)) {
    const cell = cells.at(-1);
    const before = cell?.fragments.at(-1);
    const isBullet =
      cell &&
      before &&
      cell.fragments.length === 1 &&
      BULLET.test(before.text) &&
      (/^\p{Sc}$/u.test(before.text)
        ? /^[\d(-]/.test(fragment.text)
        : (cells.length === 1 || /[☐☒]/.test(before.text)) && fragment.left - cell.right < before.size * 3);
    if (!cell || !before || (!isBullet && isApart(before, cell.right, fragment)))
      cells.push({ left: fragment.left, right: fragment.right, order: fragment.order, fragments: [fragment] });
    else {
      cell.fragments.push(fragment);
      cell.right = Math.max(cell.right, fragment.right);
    }
  }
  return cells.map((cell) => ({ ...cell, text: textOf(cell.fragments) }));
}

export function linesOf(fragments: Fragment[]): Line[] {
  const lines: { y: number; size: number; length: number; fragments: Fragment[] }[] = [];
  for (const fragment of fragments.filter(({ text }) => text).sort((a, b) => a.y - b.y)) {
    const { y, size, text } = fragment;
    const line = lines.at(-1);
    // A raised mark is on the line of its word, but small print beside a headline is not.
    const reach = line && Math.min(Math.max(size, line.size) * 0.55, Math.min(size, line.size) * 0.95);
    if (!line || !reach || y - line.y > reach) lines.push({ y, size, length: text.length, fragments: [fragment] });
    else {
      line.fragments.push(fragment);
      if (size > line.size * 1.1 || (size > line.size * 0.9 && text.length > line.length))
        Object.assign(line, { y, size, length: text.length });
    }
  }
  return lines.map(({ y, size, fragments: own }) => ({ y, size, cells: cellsOf(own) }));
}
