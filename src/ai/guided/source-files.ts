/** Which files a new one rests on. A small model copies whatever it has read into it, so it picks before it writes. */
import { clip, QUESTION_MARK, stems } from '../../shared/text';
import type { Turn } from '../turn';
import { candidatesFor, fileFor } from '../workspace/candidates';
import { textAt } from '../workspace/quiet-calls';
import { besideOf, isShort, relatedTo } from '../workspace/neighbours';
import { passagesFor } from '../workspace/passages';
import type { Workspace } from '../workspace/workspace';
import { listOf, objectOf } from '../requests/structured';
import { classify, type Question } from './classify';
import { Dialogue, glossOf } from '../requests/dialogue';
import type { Plan } from './plan';
import { sentencesIn } from '../../shared/sentences';
import { inNeededVersions } from './file-versions';

const MAX_OFFERED = 7;
const MAX_PICKED = 3;
/** So many of the likeliest are read in any case, once the model wants facts at all. */
const SURE = 2;
const SHOWN_CHARS = 450;
const MAX_FACTS = 4;
const MAX_FACT_CHARS = 70;

const [GIVEN, LOOKED_UP, FREE] = ['given in the message', 'to be looked up', 'made up freely'];
const DRAWS_ON: Question<string> = {
  key: 'which_is',
  text: `What is the new file to say? Is that ${GIVEN}, ${LOOKED_UP}, or ${FREE}?`,
  examples: {
    'make a note ideas.txt that says try the blue paint': ['try the blue paint', GIVEN],
    'tell the landlord about the leak, with our contract number. save it as leak note.txt': [
      'the leak and the contract number',
      LOOKED_UP,
    ],
    'escribe un poema sobre el mar en mar.txt': ['a poem about the sea', FREE],
    'answer the email from the roofer, put it in roof.md': ['a reply to what the roofer wrote', LOOKED_UP],
    'start a packing list with socks, a hat and my charger': ['socks, a hat and my charger', GIVEN],
    'do pia a nice little message about the plan for the party': ['the plan for the party', LOOKED_UP],
    'a note for omar with when and where the match is': ['the time and place of the match', LOOKED_UP],
  },
};

/** The plan's files if the message spells one out, or else those that the model picks, the main one first. */
export async function sourcesFor(turn: Turn, workspace: Workspace, plan: Plan, needsFacts = false): Promise<string[]> {
  const { files = [], about } = plan;
  const planned = files.flatMap((path) => workspace.entry(path) ?? []);
  if (planned.some(({ kind }) => kind !== 'file') || workspace.namedIn(turn.current.question).length > 0) return files;
  // Shown any files, a small model finds a use for them, and a password ends up on a shopping list.
  const drawsOn = planned.length > 0 || needsFacts ? LOOKED_UP : await classify(turn, plan, DRAWS_ON);
  // A letter in the model's own words reads as made up, although its facts are in a file.
  if (drawsOn === GIVEN || (drawsOn !== LOOKED_UP && (await passagesFor(turn, about)).length === 0)) return [];
  turn.soughtSources = true;
  const candidates = await candidatesFor(turn, workspace, { planned, about, gloss: glossOf(turn, plan) });
  const likely = candidates.map(({ entry }) => entry);
  const [best] = likely;
  if (!best) return [];
  if (turn.isTooWeak) return likely.map(({ path }) => path);
  const related = await relatedTo(turn, workspace, best);
  const offered = [...new Set([...likely.slice(0, MAX_PICKED), ...besideOf(workspace, best), ...related])];

  const dialogue = Dialogue.apart(turn, plan);
  const texts = new Map<string, string>();
  for (const entry of offered) {
    const whole = isShort(entry) ? await textAt(turn, entry.path) : undefined;
    const text = (whole ?? candidates.find((one) => one.entry === entry)?.passages[0]?.text ?? '').trim();
    const isCopy = text !== '' && [...texts.values()].includes(text);
    if (!isCopy && texts.size < MAX_OFFERED) texts.set(entry.path, text);
  }
  for (const [path, text] of [...texts].reverse())
    dialogue.tell(`[${path}]\n${clip(text, SHOWN_CHARS)}`, { sources: [] });
  const values = await dialogue.ask(
    `${dialogue.request}\nName each fact that is needed to write this in a few words, and say which of the files above have them. The lists are empty if the message itself gives all that is needed. Reply as {"facts_needed": ["…"], "files": […]}.`,
    objectOf({
      facts_needed: listOf({ type: 'string', maxLength: MAX_FACT_CHARS }, MAX_FACTS),
      files: listOf({ enum: [...texts.keys()] }, MAX_PICKED),
    }),
  );
  const picked = (values?.files ?? files) as string[];
  if (picked.length === 0) return [];
  // It lists the files with the facts, and leaves out the one that asks for them.
  const sure = likely.map(({ path }) => path).filter((path) => texts.has(path));
  const sources = new Set([...picked, ...sure.slice(0, SURE)]);
  const sentences = picked.flatMap((path) => sentencesIn(texts.get(path) ?? ''));
  // A letter that asks for a fact has all of its words, and not the fact.
  const known = new Set(stems(sentences.filter((one) => !QUESTION_MARK.test(one.slice(-1))).join('\n')));
  const asking = picked.filter((path) => QUESTION_MARK.test(texts.get(path) ?? ''));
  for (const fact of (values?.facts_needed ?? []) as string[]) {
    // It often copies a fact out of a file that it picks, and a search would add some file that has the same words.
    if (stems(fact).every((stem) => known.has(stem))) continue;
    const entry = await fileFor(turn, workspace, fact, asking);
    if (isShort(entry)) sources.add(entry.path);
  }
  return inNeededVersions(turn, workspace, plan, [...sources]);
}
