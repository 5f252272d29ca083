/** Puts right the list in which a model says where each file goes. */
import { extensionOf } from '../../../shared/file-types';
import { baseName, stems, words } from '../../../shared/text';
import { versionsOf } from '../../workspace/neighbours';
import { parentOf } from '../../workspace/workspace';
import { joinPath, partOf, speltIn, type Scene } from './action';
import type { FewFiles } from './few-files';
import { isPlural, leftBehind } from './move-left-behind';
import { lookAlikesAmong, warnOfLeft } from './look-alikes';
import { wordingOf } from './namesakes';
import { ownNameOf } from './move-own-names';

export type Step = Record<'called' | 'file' | 'folder' | 'name', string>;

/** Having done what was asked, a model goes on to other files, and quotes words for them that this step doesn't have. */
function askedFor(scene: Scene, steps: Step[]): Step[] {
  const said = stems(partOf(scene) ?? `${wordingOf(scene)} ${scene.wishes.join(' ')}`);
  const isQuoted = ({ called }: Step): boolean => {
    const own = words(called)
      .filter((word) => /^.{4}|\d/.test(word))
      .flatMap(stems);
    return own.length === 0 || own.some((stem) => said.includes(stem));
  };
  return steps[0] && isQuoted(steps[0]) ? steps.filter(isQuoted) : steps;
}

/** A step whose words are a file's name is for that file, whichever the model then picks. */
function withSpeltFiles(scene: Scene, steps: Step[]): Step[] {
  const spelt = speltIn(scene);
  return steps.map((one) => {
    const named = scene.workspace.namedIn(one.called).filter((entry) => spelt.includes(entry));
    const [only, ...rivals] = named.map(({ path }) => path);
    // One word more is an article. With several, they may mean a copy of it, or a file that it speaks of.
    const isName = only && rivals.length === 0 && words(one.called).length <= words(baseName(only)).length + 1;
    if (!isName || only === one.file) return one;
    return { ...one, file: only, name: one.name === baseName(one.file) ? baseName(only) : one.name };
  });
}

/** A folder that ends in the file's name is its path. A name without an extension that several files get is their folder. */
function withFoldersMended(steps: Step[]): Step[] {
  return steps.map((one) => {
    const { file, folder, name } = one;
    if (extensionOf(name) && baseName(folder) === name) return { ...one, folder: parentOf(folder) };
    const isShared = steps.some((other) => other.file !== file && other.name === name);
    if (!isShared || extensionOf(name)) return one;
    return { ...one, folder: baseName(folder) === name ? folder : joinPath(folder, name), name: baseName(file) };
  });
}

/** For "the old CV", a model lists the new one too. Where the words are a singular, the version that the plan names is meant. */
async function spareVersions({ turn, workspace, planned }: Scene, quote: string, files: string[]): Promise<string[]> {
  const [meant, ...rivals] = files.filter((file) => planned.includes(file));
  const entry = rivals.length === 0 && workspace.entry(meant ?? '');
  const versions = entry ? versionsOf(workspace, entry).map(({ path }) => path) : [];
  const others = files.filter((file) => file !== meant);
  const areVersions = others.length > 0 && others.every((file) => versions.includes(file));
  return areVersions && !(await isPlural(turn, quote)) ? others : [];
}

async function withoutLookAlikes(scene: Scene, few: FewFiles, steps: Step[]): Promise<Step[]> {
  const strays: string[] = [];
  for (const quote of new Set(steps.map(({ called }) => called))) {
    const files = steps.filter(({ called }) => called === quote).map(({ file }) => file);
    const spare = await spareVersions(scene, quote, files);
    warnOfLeft(scene.turn, spare);
    strays.push(...(spare.length > 0 ? spare : await lookAlikesAmong(scene, few, files)));
  }
  return steps.filter(({ file }) => !strays.includes(file));
}

/** Of several steps for one file, the first that moves it. */
function oncePerFile(steps: Step[]): Step[] {
  const moves = ({ file, folder, name }: Step): boolean => joinPath(folder, name) !== file;
  return steps.filter((one) => {
    const same = steps.filter(({ file }) => file === one.file);
    return one === (same.find(moves) ?? same[0]);
  });
}

/** Having renamed the one file, a model lists the one that is to stay, and writes its name in other capitals. */
function withoutRecasings(steps: Step[]): Step[] {
  const real = steps.filter(({ file, folder, name }) => joinPath(folder, name).toLowerCase() !== file.toLowerCase());
  return real.length > 0 ? real : steps;
}

/** A file that was overlooked goes where its like goes. It would need a name of its own, so none is added to a renaming. */
async function completed(scene: Scene, few: FewFiles, steps: Step[]): Promise<Step[]> {
  const all = [...steps];
  for (const one of steps) {
    const isAlone = steps.every((other) => other === one || other.called !== one.called);
    if (!isAlone || one.name !== baseName(one.file)) continue;
    const picked = all.map(({ file }) => file);
    for (const file of await leftBehind(scene, few, one, picked)) all.push({ ...one, file, name: baseName(file) });
  }
  return all;
}

/** Files that were given one name, or several names by a feeble model, are named one by one. */
export async function withOwnNames(scene: Scene, { starts }: FewFiles, steps: Step[]): Promise<Step[]> {
  const renamed = steps.filter(({ file, name }) => name !== baseName(file) && starts.get(file));
  const named: Step[] = [];
  for (const one of steps) {
    const isRival = (other: Step): boolean => other !== one && (other.name === one.name || scene.turn.isTooWeak);
    const isDoubtful = renamed.includes(one) && renamed.some(isRival);
    const name = isDoubtful && (await ownNameOf(scene, one.file, starts.get(one.file) ?? ''));
    named.push(name ? { ...one, name } : one);
  }
  return named;
}

/** One step for each file that is meant. `isSingle` if the model takes the message to be about one file. */
export async function meantAmong(scene: Scene, few: FewFiles, written: Step[], isSingle: boolean): Promise<Step[]> {
  const steps = oncePerFile(withFoldersMended(withSpeltFiles(scene, askedFor(scene, written))));
  return withoutLookAlikes(scene, few, isSingle ? withoutRecasings(steps) : await completed(scene, few, steps));
}
