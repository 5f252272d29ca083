/** A run of text on one baseline, typed or recognised. `y` grows downwards, and `size` is that of its font. */
export interface Fragment {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** When it was drawn, among the page's fragments. */
  order: number;
  /** A space was typed before it. */
  afterSpace?: boolean;
  isRightToLeft?: boolean;
}

export interface Span {
  left: number;
  right: number;
}

export const isRightToLeft = (text: string): boolean => /[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(text);

export const overlap = (one: Span, other: Span): number =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left);
