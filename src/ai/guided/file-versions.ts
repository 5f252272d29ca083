/** Of a file and its old copy, a small model that has both in view writes from whichever it read last. */
import { baseName, clip } from '../../shared/text';
import type { FolderEntry } from '../../shared/tools';
import type { Turn } from '../turn';
import { differencesAmong } from '../workspace/differences';
import { textAt } from '../workspace/quiet-calls';
import { isShort, versionsOf } from '../workspace/neighbours';
import type { Workspace } from '../workspace/workspace';
import { objectOf } from '../requests/structured';
import { Dialogue, type Example } from '../requests/dialogue';
import type { Plan } from './plan';

const SHOWN_CHARS = 300;
const BOTH = 'both';
const QUESTION = 'Which of the two versions holds now? Which does the message need: that one, the other, or both?';

const example = (lines: string, message: string, current: string, needed = current): Example => [
  `${lines}\n\nThe user's message: ${message}\n${QUESTION}`,
  { current, needed },
];
const EXAMPLES = [
  example(
    'Only in party.txt: First idea / Cake at 3\nOnly in party v2.txt: Cake at 4',
    'do pia a message about the party',
    'party v2.txt',
  ),
  example(
    'Only in rent.md: Rent from May 2024: 700\nOnly in rent copy.md: Rent from May 2022: 640',
    'write down how the rent has changed',
    'rent.md',
    BOTH,
  ),
  example(
    'Only in roof (1).txt: Estimate / Tiles: 5,500\nOnly in roof.txt: Agreed / Tiles: 6,000',
    'a note for the bank on what the roof costs',
    'roof.txt',
  ),
];

/** Of two files that are largely the same, the outdated one, unless the message needs it. */
async function spareOf(turn: Turn, plan: Plan, pair: FolderEntry[]): Promise<FolderEntry | undefined> {
  const texts: [string, string][] = [];
  for (const { path } of pair) texts.push([path, (await textAt(turn, path)) ?? '']);
  const lines = differencesAmong(texts).map((line) => clip(line, SHOWN_CHARS));
  if (lines.length < pair.length) return undefined;
  const names = pair.map(({ path }) => baseName(path));
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  const values = await dialogue.ask(
    `${lines.join('\n')}\n\n${dialogue.request}\n${QUESTION}`,
    objectOf({ current: { enum: names }, needed: { enum: [...names, BOTH] } }),
  );
  // It also "needs" the old one of two files that it needs neither of, so the current one is never spare.
  return values && values.needed === values.current ? pair.find((_, at) => names[at] !== values.current) : undefined;
}

/** The paths, with the current version in place of one that is outdated. */
export async function inNeededVersions(
  turn: Turn,
  workspace: Workspace,
  plan: Plan,
  paths: string[],
): Promise<string[]> {
  const successors = new Map<string, string>();
  const asked = new Set<FolderEntry>();
  for (const entry of paths.map((path) => workspace.entry(path)).filter(isShort)) {
    const [other] = versionsOf(workspace, entry);
    if (!other || asked.has(entry)) continue;
    asked.add(other);
    const spare = await spareOf(turn, plan, [entry, other]);
    if (spare) successors.set(spare.path, (spare === entry ? other : entry).path);
  }
  return [...new Set(paths.map((path) => successors.get(path) ?? path))];
}
