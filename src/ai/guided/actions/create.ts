import { msg } from '../../../shared/i18n';
import type { JsonObject } from '../../../shared/json';
import type { JsonSchema } from '../../../shared/schema';
import { baseName, fold } from '../../../shared/text';
import { textAt } from '../../workspace/quiet-calls';
import { parentOf } from '../../workspace/workspace';
import { objectOf, TEXT } from '../../requests/structured';
import { Dialogue } from '../../requests/dialogue';
import { asksForFolder } from './create-folder';
import { withMeantFormat, writingOf } from './create-document';
import { joinPath, UNFILLED, type Action, type Call, type Scene } from './action';
import { withGivenName } from './create-names';
import { asSpelt, folderAt, folderGivenFor, foldersIn, hasReason } from './paths';

const UNSAID = '(none is named)';
const WHOLE_PATH = 'The path has a folder only if the user asked for one.';

/** The folder as it was written if the message spells it so, or else the real one that the model picks. */
async function folderFor(scene: Scene, written: string): Promise<string> {
  const { turn, workspace, dialogue, files } = scene;
  // On a clean page, a model makes up the start of a path, such as a home folder.
  const isKnown = (name: string): boolean => workspace.resolve(name)?.kind === 'folder' || hasReason(scene, name);
  const folder = folderAt(
    workspace,
    written
      .split('/')
      .filter((name) => name && isKnown(name))
      .join('/'),
  );
  const isNew = !!folder && !workspace.entry(folder) && !fold(turn.current.question).includes(fold(`${folder}/`));
  if (isNew && !(await asksForFolder(turn, scene.plan))) return '';
  const folders = foldersIn(scene).filter((path) => hasReason(scene, path));
  if (folders.length === 0 || (written && fold(turn.current.question).includes(fold(written)))) return folder;
  const sources = files.length > 0 ? `The new file is made from: ${files.join(', ')}\n` : '';
  const values = await dialogue.ask(
    `${sources}The folders: ${folders.join(', ')}\n${dialogue.request}\nIn which folder does the user want it? Reply as {"folder": "…"}, or with "${UNSAID}".`,
    objectOf({ folder: { enum: [...folders, UNSAID] } }),
  );
  return folders.find((path) => path === values?.folder) ?? (workspace.entry(folder) ? '' : folder);
}

/** A form for each of the plan's steps. Of two for one path, the later one counts. */
async function eachPlace<Made>(
  scene: Scene,
  kind: 'file' | 'folder',
  prompt: string,
  fields: Record<string, JsonSchema>,
  callFor: (path: string, values: JsonObject) => Made,
): Promise<Made[] | undefined> {
  const { dialogue, steps, turn, workspace } = scene;
  const calls = new Map<string, Made>();
  for (let done = 0; done < steps; done++) {
    const step = done > 0 ? '\nNow the next one, if there is another.' : '';
    const asked = `${dialogue.request}${step}\n${prompt} ${WHOLE_PATH}`;
    const values = await dialogue.ask(asked, objectOf(fields));
    if (!values) return undefined;
    const spelt = asSpelt(workspace.relative(String(values.path).trim()), turn.current.question);
    const written = kind === 'file' ? await withGivenName(scene, spelt) : spelt;
    const given = folderGivenFor(scene, baseName(written));
    const folder =
      given ?? (kind === 'file' ? await folderFor(scene, parentOf(written)) : folderAt(workspace, parentOf(written)));
    const path = joinPath(given || hasReason(scene, folder) ? folder : '', baseName(written));
    calls.set(path, callFor(path, values));
  }
  return [...calls.values()];
}

async function newFiles(scene: Scene): Promise<string[] | undefined> {
  const dialogue = Dialogue.apart(scene.turn, scene.plan);
  const prompt = 'Give the path of the new file as {"path": "…"}.';
  const paths = await eachPlace({ ...scene, dialogue }, 'file', prompt, { path: TEXT }, (path) => path);
  return paths && Promise.all(paths.map((path) => withMeantFormat(scene, path)));
}

export const newFilePath = async (scene: Scene): Promise<string | undefined> => (await newFiles(scene))?.[0];

export const create: Action = {
  name: 'create file',
  about: 'write or save a new file',
  changes: true,
  needsFiles: true,
  tool: (workspace) => workspace.tool('write'),
  async prepare(scene, tool) {
    const calls: Call[] = [];
    for (const path of (await newFiles(scene)) ?? []) {
      const call = await writingOf(scene, tool, path);
      if (!call) return UNFILLED;
      calls.push(call);
    }
    return calls.length > 0 ? calls : UNFILLED;
  },
};

export const copy: Action = {
  name: 'copy',
  about: 'make an exact copy of a text file',
  changes: true,
  tool: (workspace) => workspace.tool('write'),
  async prepare(scene, tool) {
    const texts = new Map<string, string>();
    for (const path of scene.files) {
      const text = await textAt(scene.turn, path);
      if (text !== undefined) texts.set(path, text);
    }
    if (texts.size === 0) return { problem: msg('engine.nothingToCopy') };
    const calls = await eachPlace(
      scene,
      'file',
      'Give the file and the path of its copy as {"copy": "…", "path": "…"}.',
      { copy: { enum: [...texts.keys()] }, path: TEXT },
      (path, { copy: from }) => ({ tool, values: { path, content: texts.get(String(from)) } }),
    );
    return calls ?? UNFILLED;
  },
};

export const makeFolder: Action = {
  name: 'create folder',
  about: 'make an empty folder',
  changes: true,
  tool: (workspace) => workspace.tool('mkdir'),
  async prepare(scene, tool) {
    const prompt = 'Give the new folder as {"path": "…"}.';
    return (
      (await eachPlace(scene, 'folder', prompt, { path: TEXT }, (path) => ({ tool, values: { path } }))) ?? UNFILLED
    );
  },
};

/** Of the last reply's chart, table or text, as it is. */
export const saveResult: Action = { ...create, readsItself: true };
