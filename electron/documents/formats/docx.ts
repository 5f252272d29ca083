import type { Part } from '../parts';
import type { OfficeFile } from './office';

/** Deleted text, the second copy of a text box, and tab stops, which share their tag with tabs. */
const UNSEEN = new Set(['del', 'moveFrom', 'Fallback', 'tabs']);
const CHARACTERS: Record<string, string> = { tab: '\t', br: ' ', cr: ' ', noBreakHyphen: '-' };
const PAGE_BREAK = '\f';

interface Story {
  /** A line for each paragraph or table row, with `PAGE_BREAK` where a page ends. */
  text: string;
  /** Word recorded where its pages end. */
  paged: boolean;
  notes: Map<string, string>;
}

function readStory(file: OfficeFile, path: string, notes = new Map<string, string>()): Story {
  const story: Story = { text: '', paged: false, notes: new Map() };
  let [unseen, cells, inText, line, note] = [0, 0, false, '', ''];
  // A break is recorded in every cell of a row, and again after a break that the author typed.
  let [rowBroken, typedBreak] = [false, false];
  const endLine = (): void => {
    story.text += `${line.replace(/ \| $/, '')}\n`;
    line = '';
  };
  file.visit(path, {
    open(tag, attribute) {
      if (UNSEEN.has(tag)) unseen++;
      if (unseen > 0) return;
      if (tag === 't') inText = true;
      else if (tag === 'tc') cells++;
      else if (tag === 'numPr') line += '- ';
      else if (tag === 'footnote' || tag === 'endnote') note = `${tag}Reference ${attribute('id')}`;
      else if (tag === 'footnoteReference' || tag === 'endnoteReference') {
        const text = notes.get(`${tag} ${attribute('id')}`);
        if (text) line += ` (note: ${text})`;
      } else if (tag === 'br' && attribute('type') === 'page') {
        line += PAGE_BREAK;
        typedBreak = true;
      } else if (tag === 'lastRenderedPageBreak') {
        if (!typedBreak && !rowBroken) line += PAGE_BREAK;
        [story.paged, rowBroken, typedBreak] = [true, cells > 0, false];
      } else line += CHARACTERS[tag] ?? '';
    },
    text(text) {
      if (!inText) return;
      line += text.replace(/[\r\n]/g, ' ');
      typedBreak = false;
    },
    close(tag) {
      if (UNSEEN.has(tag)) unseen--;
      else if (unseen > 0) return;
      else if (tag === 't') inText = false;
      else if (tag === 'p' && cells > 0) line += ' ';
      else if (tag === 'tc') [cells, line] = [cells - 1, `${line.replace(/ $/, '')} | `];
      else if (tag === 'p' || (tag === 'tr' && cells === 0)) {
        endLine();
        rowBroken = false;
      } else if (tag === 'footnote' || tag === 'endnote') {
        story.notes.set(note, story.text.replace(/\s+/g, ' ').trim());
        story.text = '';
      }
    },
  });
  return story;
}

/** Pages if Word recorded them, else one part whose lines are the paragraphs. Headers and footers come last. */
export function readDocx(file: OfficeFile, main: string): Part[] {
  const related = (...kinds: string[]): Story[] =>
    file
      .relations(main)
      .filter(({ kind, path }) => kinds.includes(kind) && file.has(path))
      .map(({ path }) => readStory(file, path));
  const notes = new Map(related('footnotes', 'endnotes').flatMap((story) => [...story.notes]));
  const body = readStory(file, main, notes);
  const margins = new Set(related('header', 'footer').map(({ text }) => text.trim()));
  const text = (body.text + [...margins].filter((each) => /\p{L}/u.test(each)).join('\n')).trimEnd();
  if (!body.paged) return [{ text: text.replaceAll(PAGE_BREAK, ' ') }];
  return text.split(PAGE_BREAK).map((page, index) => ({ page: index + 1, text: page.trim() }));
}
