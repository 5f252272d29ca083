/** A clean page with the files that a message describes. In the conversation, a small model copies its plan's guesses. */
import { baseName, clip, filledLines } from '../../../../shared/text';
import { textAt } from '../../../workspace/look';
import { isShort } from '../../../workspace/neighbours';
import { MAX_SHORTLIST, shortlistFor } from '../../../workspace/shortlist';
import { classify, type Question } from '../classify';
import { glossOf } from '../dialogue';
import type { Scene } from './action';

const SHOWN_CHARS = 130;
const [CERTAIN, WHOLESALE] = ['certain files', 'a whole folder or file type'];
const SELECTS: Question<string> = {
  key: 'selects',
  text: 'What is to be moved, renamed or deleted?',
  examples: {
    'put the gas bills in House and name them by month': CERTAIN,
    'chuck all the .tmp files': WHOLESALE,
    'anything on the desktop thats to do with the car should go in Car': CERTAIN,
    'rename the folder Pics to Photos': WHOLESALE,
    'borra el currículum viejo': CERTAIN,
    'move every pdf from downloads into Papers': WHOLESALE,
    'make a Jobs folder and stick my two cvs in it': CERTAIN,
    'empty out the Temp folder': WHOLESALE,
  },
};

export interface FewFiles {
  paths: string[];
  /** A line for each. */
  shown: string;
}

/** Versions of a file begin alike, so their starts don't tell them apart. */
function linesOnlyIn(text: string, versions: string[]): string[] {
  const others = new Set(versions.flatMap(filledLines));
  return filledLines(text).filter((line) => !others.has(line));
}

/** Undefined where the message spells its files out or takes them wholesale, so that their contents don't matter. */
export async function fewFilesFor({ turn, workspace, plan, planned: guessed }: Scene): Promise<FewFiles | undefined> {
  const spelt = workspace.namedIn(turn.current.question);
  const entries = guessed.flatMap((path) => workspace.entry(path) ?? []);
  const planned = entries.filter(({ kind }) => kind === 'file');
  if (spelt.length > 0 && planned.every((entry) => spelt.includes(entry))) return undefined;
  if ((await classify(turn, plan, SELECTS)) !== CERTAIN) return undefined;
  const listed = await shortlistFor(turn, workspace, { planned, about: plan?.about ?? '', gloss: glossOf(turn, plan) });
  if (listed.length === 0) return undefined;
  const paths = listed.map(({ path }) => path);
  const texts = await Promise.all(paths.map((path) => isShort(workspace.entry(path)) && textAt(turn, path)));
  const starts = listed.map(({ glimpse }) => clip(filledLines(glimpse).slice(1).join(' / '), SHOWN_CHARS));
  const lines = paths.map((path, at) => {
    const [start, text] = [starts[at], texts[at] || ''];
    const twins = paths.filter((_, other) => other !== at && text && texts[other] === text).map(baseName);
    const versions = texts.flatMap((other, place) => (other && other !== text && starts[place] === start ? other : []));
    const own = versions.length > 0 ? linesOnlyIn(text, versions) : [];
    return [
      start ? `${path}: ${start}` : path,
      own.length > 0 && `(unlike the others, it says: ${clip(own.join(' / '), SHOWN_CHARS)})`,
      twins.length > 0 && `(an exact duplicate of ${twins.join(', ')})`,
    ]
      .filter(Boolean)
      .join(' ');
  });
  return { paths, shown: lines.join('\n') };
}

/** When the model took every file of a page that was full, there may be more. */
export const mayBeMore = (picked: unknown[]): boolean => picked.length >= MAX_SHORTLIST;
