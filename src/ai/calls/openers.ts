import { escapeRegExp } from '../../shared/text';

/** Finds the next of a fixed set of strings in a text that may still be growing. */
export class Openers {
  private readonly pattern: RegExp;
  private readonly beginnings = new Set<string>();
  private readonly longest: number;

  constructor(openers: string[]) {
    const sorted = openers.toSorted((a, b) => b.length - a.length);
    this.pattern = new RegExp(sorted.map(escapeRegExp).join('|'), 'g');
    this.longest = sorted[0]?.length ?? 0;
    for (const opener of openers)
      for (let end = 1; end < opener.length; end++) this.beginnings.add(opener.slice(0, end));
  }

  /** Where the next opener starts, and which it is. With none, `at` is how far the text is certainly free of one. */
  next(text: string, from: number, final: boolean): { at: number; opener?: string } {
    this.pattern.lastIndex = from;
    const match = this.pattern.exec(text);
    const at = match?.index ?? text.length;
    for (let start = Math.max(from, text.length - this.longest); !final && start <= at; start++) {
      if (this.beginnings.has(text.slice(start))) return { at: start };
    }
    return { at, opener: match?.[0] };
  }
}
