/**
 * A file that only looks like those meant, such as a vet's receipt among the mill's. A small model that lists files goes
 * on to it. With the message in view it calls it what the message does, so it first says what each file is without that.
 */
import { msg } from '../../../shared/i18n';
import { baseName } from '../../../shared/text';
import type { Turn } from '../../turn';
import { isClose, isNear } from '../../workspace/file-samples';
import { yearsIn } from '../../workspace/neighbours';
import type { Line } from '../../requests/clean-page';
import { objectOf } from '../../requests/structured';
import { oddsOfYes } from '../../requests/weigh';
import { Dialogue, type Example } from '../../requests/dialogue';
import type { Scene } from './action';
import type { FewFiles } from './few-files';
import { wordingOf } from './namesakes';

const MAX_KIND_CHARS = 80;

const whatIs = (file: string): string => `File: ${file}\nGoing by its text, what is this file?`;
const DESCRIBING: Example[] = [
  [whatIs('House/img3.txt: Northern Power / April 2024 / Gas used: 310 kWh'), { this_is: 'a gas bill' }],
  [whatIs('x1.txt: Berg Motors / Invoice 12 / New tyres'), { this_is: "a garage's invoice for tyres" }],
  [whatIs('letter.txt: Dear tenant, / the rent goes up in June'), { this_is: 'a letter from the landlord' }],
  [whatIs('doc.txt: Ott & Sons / Estimate / New tiles: 6,000'), { this_is: "a roofer's estimate" }],
];

const isMeant = (message: string, kind: string): Line => ({
  role: 'user',
  text: `The user's message: ${message}\n\nA file is ${kind}. Is it one of those that the message means?`,
});
const judged = (message: string, kind: string, text: string): Line[] => [
  isMeant(message, kind),
  { role: 'assistant', text },
];
const JUDGING = [
  ...judged('name the gas ones after their month, like june gas.txt', 'a water bill', 'No'),
  ...judged('name the gas ones after their month, like june gas.txt', 'a gas bill', 'Yes'),
  ...judged('theres stuff from the garage all over my desktop, stick it in Car', "a garage's invoice for tyres", 'Yes'),
  ...judged('ive got some letters from omars school in here, file them under Kids', 'a letter from the landlord', 'No'),
  ...judged('put what the roofers said itd cost in Offers', "a roofer's estimate", 'Yes'),
];

async function kindOf(turn: Turn, path: string, start: string): Promise<string | undefined> {
  const values = await Dialogue.apart(turn, undefined, DESCRIBING).ask(
    whatIs(`${path}: ${start}`),
    objectOf({ this_is: { type: 'string', maxLength: MAX_KIND_CHARS } }),
  );
  return values?.this_is as string | undefined;
}

export function warnOfLeft(turn: Turn, paths: string[]): void {
  for (const path of paths) turn.warnings.push(msg('engine.lookAlikeLeft', { path }));
}

/** Of files that were picked for the same words, those that the model takes to be something else. The user is told of each. */
export async function lookAlikesAmong(scene: Scene, { starts }: FewFiles, picked: string[]): Promise<string[]> {
  const { turn, workspace } = scene;
  const spelt = workspace.namedIn(turn.current.question).map(({ path }) => path);
  const described = [...starts].filter(([path, start]) => start && picked.includes(path) && !spelt.includes(path));
  if (new Set(described.map(([, start]) => start)).size < 2) return [];
  const kinds = new Map<string, string[]>();
  for (const [path, start] of described) {
    const kind = await kindOf(turn, path, start);
    if (kind) kinds.set(kind, [...(kinds.get(kind) ?? []), path]);
  }
  if (kinds.size < 2) return [];
  const weighed: [paths: string[], odds: number][] = [];
  for (const [kind, paths] of kinds)
    weighed.push([paths, (await oddsOfYes(turn, [...JUDGING, isMeant(wordingOf(scene), kind)])) ?? 0]);
  const all = weighed.map(([, odds]) => odds);
  const best = Math.max(...all);
  // A kind that the model is undecided about goes with the side that it is nearer to.
  const isOut = (odds: number): boolean =>
    odds < 0 && !isNear(odds, best) && (!isClose(odds, 0) || odds < (best + Math.min(...all)) / 2);
  // A year in a file's name is not in its description.
  const years = yearsIn(wordingOf(scene));
  const others = weighed
    .flatMap(([paths, odds]) => (isOut(odds) ? paths : []))
    .filter((path) => !yearsIn(baseName(path)).some((year) => years.includes(year)));
  warnOfLeft(turn, others);
  return others;
}
