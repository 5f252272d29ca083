/** A clean page with the files that a message describes. In the conversation, a small model copies its plan's guesses. */
import { extensionOf } from '../../../shared/file-types';
import { baseName, clip, filledLines } from '../../../shared/text';
import type { FolderEntry } from '../../../shared/tools';
import { textAt } from '../../workspace/quiet-calls';
import { isShort } from '../../workspace/neighbours';
import { MAX_SHORTLIST, shortlistFor } from '../../workspace/shortlist';
import { parentOf } from '../../workspace/workspace';
import { classify, type Question } from '../classify';
import { glossOf } from '../../requests/dialogue';
import { partOf, speltIn, type Scene } from './action';

const SHOWN_CHARS = 130;
const [SINGLE, CERTAIN, WHOLESALE] = ['a single file', 'certain files', 'whole folder or file type'];
const SELECTS: Question<string> = {
  key: 'which_are',
  text: 'What is to be moved, renamed or deleted?',
  examples: {
    'put the gas bills in House and name them by month': ['the gas bills', CERTAIN],
    'chuck all the .tmp files': ['all the .tmp files', WHOLESALE],
    'anything on the desktop thats to do with the car should go in Car': ['anything to do with the car', CERTAIN],
    'rename the folder Pics to Photos': ['the folder Pics', WHOLESALE],
    'borra el currículum viejo': ['el currículum viejo', SINGLE],
    'move every pdf from downloads into Papers': ['every pdf', WHOLESALE],
    'make a Jobs folder and stick my two cvs in it': ['my two cvs', CERTAIN],
    'empty out the Temp folder': ['everything in Temp', WHOLESALE],
  },
};

export interface FewFiles {
  paths: string[];
  /** A line for each. */
  shown: string;
  /** How each begins, by its path. */
  starts: Map<string, string>;
  /** How likely the message is to be about each, by its path. */
  odds: Map<string, number>;
  /** The files that are exact duplicates of the first, and that one. */
  copies: string[];
}

/** Versions of a file begin alike, so their starts don't tell them apart. */
function linesOnlyIn(text: string, versions: string[]): string[] {
  const others = new Set(versions.flatMap(filledLines));
  return filledLines(text).filter((line) => !others.has(line));
}

/** Undefined when no file stands out. */
async function fewFilesFor(scene: Scene, planned: FolderEntry[]): Promise<FewFiles | undefined> {
  const { turn, workspace, plan } = scene;
  const wanted = { planned, about: plan?.about ?? '', gloss: glossOf(turn, plan), part: partOf(scene) };
  const listed = await shortlistFor(turn, workspace, wanted);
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
  return {
    paths,
    shown: lines.join('\n'),
    starts: new Map(paths.map((path, at) => [path, starts[at] ?? ''])),
    odds: new Map(listed.map(({ path, odds }) => [path, odds])),
    copies: paths.filter((_, at) => texts[at] && texts[at] === texts[0]),
  };
}

/** Whether paths are folders, or all the files of their types in their folders. More than fit on a page count too. */
function areWholesale({ workspace }: Scene, paths: string[]): boolean {
  const kindOf = (path: string): string => `${parentOf(path)}/${extensionOf(path)}`;
  const picked = new Set(paths);
  const kinds = new Set(paths.filter((path) => workspace.entry(path)?.kind === 'file').map(kindOf));
  const isPartial = workspace.files.some(({ path }) => kinds.has(kindOf(path)) && !picked.has(path));
  return paths.length > MAX_SHORTLIST || (paths.length > 0 && !isPartial);
}

/** The two forms in which a model picks files. */
interface Picking<Picked> {
  /** Where the message spells the files out or takes them wholesale, so that their contents don't matter. */
  byName(): Promise<Picked | undefined>;
  /** `isSingle` if the model takes the message to be about one file. */
  byContent(few: FewFiles, isSingle: boolean): Promise<Picked | undefined>;
  pathsOf(picked: Picked): string[];
  /** Whether what was picked by name can't be carried out. */
  isFaulty?(picked: Picked): boolean;
}

/** A message that was taken for wholesale, and then gets single files or a faulty list, describes them. Their names were a guess. */
export async function pickFiles<Picked>(scene: Scene, picking: Picking<Picked>): Promise<Picked | undefined> {
  const { turn, workspace, plan } = scene;
  const spelt = speltIn(scene);
  const planned = scene.planned.flatMap((path) => workspace.entry(path) ?? []).filter(({ kind }) => kind === 'file');
  if (spelt.length > 0 && planned.every((entry) => spelt.includes(entry))) return picking.byName();
  const selects = await classify(turn, plan, SELECTS);
  const isWholesale = selects === WHOLESALE;
  const named = isWholesale ? await picking.byName() : undefined;
  if (named && !picking.isFaulty?.(named) && areWholesale(scene, picking.pathsOf(named))) return named;
  const few = await fewFilesFor(scene, planned);
  if (few) return picking.byContent(few, selects === SINGLE);
  return isWholesale ? named : picking.byName();
}

/** When the model took every file of a page that was full, there may be more. */
export const mayBeMore = (picked: unknown[]): boolean => picked.length >= MAX_SHORTLIST;
