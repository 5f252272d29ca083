/** Which of the files that were opened an edit is for, and whether another line fits as well. */
import { stems } from '../../../shared/text';
import { versionsOf } from '../../workspace/neighbours';
import { Dialogue } from '../../requests/dialogue';
import { perWish, type Scene } from './action';
import type { Editable } from './edit-form';
import { CLEAR_GAP } from './edit-excerpt';
import { isNamesake, mayName, meansEither, wordingOf } from './namesakes';

const MAX_NAMED = 8;

/** Which wishes are for which file. The likeliest gets them all, unless the message or the plan names another, or it may be a copy. */
export async function assign(scene: Scene, opened: Editable[]): Promise<[Editable, string[]][]> {
  const { turn, workspace, plan, planned, wishes } = scene;
  const spelt = workspace.namedIn(turn.current.question).map(({ path }) => path);
  const best = workspace.entry(opened[0]?.path ?? '');
  // An old copy weighs as much as the file that it was made from, and has the longer name.
  const originals =
    best && !spelt.includes(best.path)
      ? versionsOf(workspace, best)
          .map(({ path }) => path)
          .filter((path) => path.length < best.path.length)
      : [];
  const named = turn.isTooWeak ? spelt : [...planned, ...spelt, ...originals];
  const files = opened.filter(({ path }, at) => at === 0 || named.includes(path));
  if (files.length === 1) return files.map((file) => [file, wishes]);
  const dialogue = turn.wentApart ? Dialogue.informed(turn, plan) : scene.dialogue;
  const values = await dialogue.ask(
    `${dialogue.request}\nFor each step, which file has to change? Reply as {"1. the step": "the file"}.`,
    perWish(wishes, () => ({ enum: files.map(({ path }) => path) })),
  );
  const picked = Object.values(values ?? {});
  return [...new Set(picked)].flatMap((path): [Editable, string[]][] =>
    files.filter((file) => file.path === path).map((file) => [file, wishes.filter((_, at) => picked[at] === path)]),
  );
}

/** A line that changed, and those that nothing in the message tells from it although it means only one. */
export async function twinsAmong(scene: Scene, file: Editable, touched: number[]): Promise<string[]> {
  const { entries, concerned, text } = file;
  if (!entries) return [];
  const lines = text.split('\n').map((line) => line.trim());
  const wording = wordingOf(scene);
  const [only, ...more] = touched;
  const isWeighed = [...entries.values()].some(({ weight }) => weight !== 0);
  const isUnnamed = (at: number): boolean =>
    !stems(lines[at] ?? '').some((stem) => mayName(stem) && stems(wording).includes(stem));
  // No line stands out, and the message has no word of the one that was picked.
  if (isWeighed && !concerned && only !== undefined && more.length === 0 && isUnnamed(only))
    return [...entries.values()].slice(0, MAX_NAMED).map(({ label }) => label);
  for (const [at, own] of [...entries].filter(([at]) => touched.includes(at))) {
    const near = [...entries].filter(([, { weight, label }]) => label !== own.label && weight > own.weight - CLEAR_GAP);
    const same = near.filter(
      ([other]) => concerned?.entries.includes(other) && lines[other] === lines[at] && !touched.includes(other),
    );
    const alike = near.filter(
      ([other, { label }]) =>
        isNamesake(wording, own.label, label) &&
        (!touched.includes(other) || (other > at && isNamesake(wording, label, own.label))),
    );
    const twins = [own.label, ...(same.length > 0 ? same : alike).map(([, { label }]) => label)];
    const tookBoth = alike.some(([other]) => touched.includes(other));
    if (same.length > 0 || (alike.length > 0 && (await meansEither(scene, twins.slice(0, 2), tookBoth)))) return twins;
  }
  return [];
}
