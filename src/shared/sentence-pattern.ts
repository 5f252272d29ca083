/** Recognises a finished English text as one of the catalogue's, such as `Moved {{path}} to {{to}}`. */

export interface Pattern {
  /** One more than there are placeholders: what stands before, between and after them. */
  fixed: string[];
  names: string[];
}

export interface Match<Value> {
  values: Record<string, Value>;
  end: number;
}

/** Gives a placeholder's value, or nothing if it can't hold that text. */
export type Reader<Value> = (name: string, text: string) => Value | undefined;

/** With the number of placeholders, this bounds the work on any text: nothing else goes back to try again. */
const MAX_TRIES = 3;
const MAX_NAME_CHARS = 1000;

/** These may run over several lines. Any other placeholder stays within one. */
const isLong = (name: string): boolean => /^(text|cause|result)\d?$/.test(name);
const isName = (name: string): boolean => !isLong(name) && !/^(label|clause)\d?$/.test(name);

export function patternOf(english: string): Pattern {
  const pieces = english.split(/\{\{(\w+)\}\}/);
  return { fixed: pieces.filter((_, at) => at % 2 === 0), names: pieces.filter((_, at) => at % 2 === 1) };
}

export function endsSentence(text: string, end: number): boolean {
  return end === text.length || text[end] === '\n' || /^[.!?] $/.test(text.slice(end - 1, end + 1));
}

/** Matches at the start of `text`, up to a place that `mayEnd` accepts. */
export function matchStart<Value>(
  { fixed, names }: Pattern,
  text: string,
  mayEnd: (text: string, end: number) => boolean,
  read: Reader<Value>,
): Match<Value> | undefined {
  const from = (index: number, start: number): Match<Value> | undefined => {
    const [name, before = '', after = ''] = [names[index], fixed[index], fixed[index + 1]];
    if (name === undefined) return mayEnd(text, start) ? { values: {}, end: start } : undefined;
    const isLast = index === names.length - 1;
    const room = isLong(name) ? text.slice(start) : text.slice(start, start + MAX_NAME_CHARS).split('\n', 1)[0]!;
    const next = (at: number): number => {
      if (after === '') return at < room.length ? room.length : -1;
      const reach = text.slice(start, start + room.length + after.length);
      let found = reach.indexOf(after, at + 1);
      // The point in "notes.txt" is not the one that ends the sentence.
      while (isLast && found >= 0 && !mayEnd(text, start + found + after.length))
        found = reach.indexOf(after, found + 1);
      return found;
    };
    for (let tries = 0, at = next(0); at > 0 && tries < (isName(name) ? 1 : MAX_TRIES); tries++, at = next(at)) {
      const held = room.slice(0, at);
      // A name can't take in the sentences before it. And "Moved a to b to c" can be read in two ways, so it is not read.
      if (isName(name) && (index === 0 ? before === '' && /[.!?] /.test(held) : held.includes(before))) break;
      const rest = from(index + 1, start + at + after.length);
      const value = rest && read(name, held);
      if (rest && value !== undefined) return { values: { ...rest.values, [name]: value }, end: rest.end };
    }
    return undefined;
  };
  const [first = ''] = fixed;
  return text.startsWith(first) ? from(0, first.length) : undefined;
}
