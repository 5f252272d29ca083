/** The names of files that a message spells out, and that don't exist yet. */
import { baseName, fold, words } from '../../../shared/text';
import { parentOf, type Workspace } from '../../workspace/workspace';
import { objectOf } from '../../requests/structured';
import { joinPath, type Scene } from './action';

const ENDING_IN_A_NAME =
  /(?:[\p{L}\p{N}_-]+ ){0,4}[\p{L}\p{N}_-]+\.(?:txt|md|csv|json|html|ya?ml|ini|docx|xlsx|pdf)\b/giu;

const isTaken = (workspace: Workspace, name: string): boolean =>
  workspace.files.some(({ path }) => fold(path).endsWith(fold(name)));

/** For each, the ways to read it, shortest first. Without a slash or a quotation mark, only its sense tells where a name with spaces starts. */
export function newNamesIn(workspace: Workspace, message: string): string[][] {
  return [...message.matchAll(ENDING_IN_A_NAME)]
    .map(({ 0: run, index }) => {
      const before = message.slice(0, index);
      const folder = /[\p{L}\p{N}_-]+(?=\/$)/u.exec(before)?.[0];
      const isMarked = /(^|\s)["'“‘]$/.test(before) || (!!folder && workspace.resolve(folder)?.kind === 'folder');
      return isMarked ? [run] : run.split(' ').map((_, at, all) => all.slice(-1 - at).join(' '));
    })
    .filter(([shortest = '']) => !isTaken(workspace, shortest));
}

/** A model makes up a name of its own although the user gave one, or keeps only that name's last word. */
export async function withGivenName(scene: Scene, path: string): Promise<string> {
  const { turn, workspace, dialogue, plan } = scene;
  const { question } = turn.current;
  const names = newNamesIn(workspace, question).flat();
  const quoted = names.filter((name) => plan?.about.split(/["'“”‘’/]/).includes(name));
  const whole = names.includes(baseName(path)) && quoted.find((name) => name.endsWith(` ${baseName(path)}`));
  if (whole) return joinPath(parentOf(path), whole);
  if (names.length === 0 || names.includes(baseName(path))) return path;
  const folder = workspace.resolve(path)?.kind === 'folder' ? path : parentOf(path);
  const lettersOf = (name: string): string => words(name.replaceAll('_', ' ')).join('');
  const alike = names.length === 1 ? names[0] : names.find((name) => lettersOf(name) === lettersOf(baseName(path)));
  const given = alike ?? (quoted.length === 1 ? quoted[0] : undefined);
  if (given) return joinPath(folder, given);
  // The source's name is in the message too, and the model may put it under a folder that it made up.
  if (question.includes(baseName(path)) && !isTaken(workspace, baseName(path))) return path;
  const values = await dialogue.ask(
    `${dialogue.request}\nWhich name did the user give the new file? Reply as {"name": "…"}.`,
    objectOf({ name: { enum: names } }),
  );
  return values ? joinPath(folder, String(values.name)) : path;
}
