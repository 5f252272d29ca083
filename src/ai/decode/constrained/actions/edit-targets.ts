/** Which of the files that were opened an edit is for. */
import { baseName } from '../../../../shared/text';
import { versionsOf } from '../../../workspace/neighbours';
import { parentOf } from '../../../workspace/workspace';
import { Dialogue } from '../dialogue';
import { perWish, type Scene } from './action';
import type { Editable } from './edit-form';
import { isNamesake, wordingOf } from './namesakes';

/** Which wishes are for which file. The likeliest gets them all, unless the message or the plan names another. */
export async function assign(scene: Scene, opened: Editable[]): Promise<[Editable, string[]][]> {
  const { turn, workspace, plan, planned, wishes } = scene;
  const spelt = workspace.namedIn(turn.current.question).map(({ path }) => path);
  const files = opened.filter(({ path }, at) => at === 0 || planned.includes(path) || spelt.includes(path));
  if (files.length === 1) return files.map((file) => [file, wishes]);
  const dialogue = turn.wentApart ? Dialogue.informed(turn, plan) : scene.dialogue;
  const values = await dialogue.ask(
    `${dialogue.request}\nFor each step, which file has to change? Reply as {"1. the step": "the file"}.`,
    perWish(wishes, { enum: files.map(({ path }) => path) }),
  );
  const picked = Object.values(values ?? {});
  return [...new Set(picked)].flatMap((path): [Editable, string[]][] =>
    files.filter((file) => file.path === path).map((file) => [file, wishes.filter((_, at) => picked[at] === path)]),
  );
}

/** The file and others beside it that the message fits as well. Its versions and other years' files are no rivals. */
export function rivalsOf(scene: Scene, file: Editable, opened: Editable[]): string[] {
  const { turn, workspace } = scene;
  const entry = workspace.entry(file.path);
  if (!entry || workspace.namedIn(turn.current.question).length > 0) return [];
  const undated = (path: string): string => path.replace(/\d+/g, '');
  const kin = [entry, ...versionsOf(workspace, entry)].map(({ path }) => undated(path));
  const nameOf = ({ path }: Editable): string => baseName(path).replaceAll('_', ' ');
  const wholeOf = (one: Editable): string => `${nameOf(one)}\n${one.text}`;
  const rivals = opened.filter(
    (other) =>
      !kin.includes(undated(other.path)) &&
      parentOf(other.path) === parentOf(file.path) &&
      [nameOf, wholeOf].every((of) => isNamesake(wordingOf(scene), of(file), of(other))),
  );
  return rivals.length > 0 ? [file, ...rivals].map(({ path }) => path) : [];
}
