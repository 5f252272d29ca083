/** A document's text, as parts and as one text with a marker line before each part. */

export interface Place {
  page?: number;
  sheet?: string;
  line?: number;
}

/** A page, a sheet, or all of a file that has neither. */
export interface Part extends Omit<Place, 'line'> {
  text: string;
}

const BLANK_PAGE = '(This page is blank.)';
const MARKER = /^\[(?:page (\d+)|sheet (.+))\]$/gm;

export function placeName({ page, sheet, line }: Place): string {
  if (page !== undefined) return `page ${page}`;
  return sheet === undefined ? `line ${line ?? 1}` : `sheet ${sheet}`;
}

export function markedText(parts: Part[]): string {
  const marked = parts.map((part) => {
    // A line of the document that looks like a marker is indented, so that it can't pass for one.
    const text = part.text.replace(MARKER, ' $&');
    if (part.page === undefined && part.sheet === undefined) return text;
    return `[${placeName(part)}]\n${text || (part.page ? BLANK_PAGE : '')}`;
  });
  return marked.join('\n\n');
}

export function partsOf(marked: string): Part[] {
  const markers = [...marked.matchAll(MARKER)];
  if (markers[0]?.index !== 0) return [{ text: marked }];
  return markers.map(({ 0: marker, 1: page, 2: sheet, index }, at) => {
    const text = marked.slice(index + marker.length, markers[at + 1]?.index).trim();
    return { ...(page ? { page: Number(page) } : { sheet }), text: text === BLANK_PAGE ? '' : text };
  });
}
