/** Which files a new one rests on. A small model copies whatever it has read into it, so it picks before it writes. */
import { clip } from '../../../shared/text';
import type { Turn } from '../../turn';
import { textAt } from '../../workspace/look';
import { besideOf, isShort, relatedTo } from '../../workspace/opening';
import { convincing, searchFor } from '../../workspace/passages';
import type { Workspace } from '../../workspace/workspace';
import { listOf, objectOf } from '../structured';
import { Dialogue } from './dialogue';
import type { Plan } from './plan';

const MATCHES = 3;
const MAX_OFFERED = 8;
const MAX_PICKED = 3;
const SHOWN_CHARS = 450;
const MAX_THOUGHT_CHARS = 200;

/** The plan's files if the message spells one out, or else those that the model picks, the main one first. */
export async function sourcesFor(turn: Turn, workspace: Workspace, plan: Plan): Promise<string[]> {
  const { question } = turn.current;
  const { files: planned = [], about } = plan;
  const areFiles = planned.every((path) => workspace.entry(path)?.kind === 'file');
  if (!areFiles || workspace.namedIn(question).length > 0) return planned;
  const query = `${about} ${question}`;
  const found = await searchFor(turn, query);
  if (planned.length === 0 && convincing(found, query).length === 0) return [];
  const matches = [...new Set(found.flatMap(({ path }) => workspace.entry(path)?.path ?? []))].slice(0, MATCHES);
  const [best = '', ...rest] = [...planned, ...matches];
  const related = await relatedTo(turn, workspace, workspace.entry(best));
  const offered = [...new Set([best, ...besideOf(workspace, best), ...related, ...rest])].slice(0, MAX_OFFERED);

  const dialogue = Dialogue.apart(turn, plan);
  for (const path of offered.toReversed()) {
    const whole = isShort(workspace.entry(path)) ? await textAt(turn, path) : undefined;
    const text = whole ?? found.find((one) => workspace.entry(one.path)?.path === path)?.text ?? '';
    dialogue.tell(`[${path}]\n${clip(text.trim(), SHOWN_CHARS)}`, { sources: [] });
  }
  const values = await dialogue.ask(
    `${dialogue.request}\nSay which facts are needed to write this, and which of the files above have them. The list is empty if the message itself gives all that is needed. Reply as {"facts_needed": "…", "files": […]}.`,
    objectOf({
      facts_needed: { type: 'string', maxLength: MAX_THOUGHT_CHARS },
      files: listOf({ enum: offered }, MAX_PICKED),
    }),
  );
  const picked = (values?.files ?? planned) as string[];
  // It lists the files with the facts, and leaves out the one that asks for them.
  return picked.length > 0 ? [...new Set([...picked, best])] : [];
}
