import type { JsonObject } from '../../../../shared/json';
import type { JsonSchema } from '../../../../shared/schema';
import { baseName, stems } from '../../../../shared/text';
import { warnOfUnsourced } from '../../../checks/answer';
import { textAt } from '../../../workspace/look';
import { parentOf } from '../../../workspace/workspace';
import { objectOf, TEXT } from '../../structured';
import { joinPath, UNFILLED, type Action, type Call, type Scene } from './action';
import { withGivenName } from './new-names';
import { asSpelt, folderAt } from './paths';

const WHOLE_PATH = 'The path has a folder only if the user asked for one.';
/** The notes are free text. Held to the lines that exist, a model that wants to paraphrase picks any. */
const MAX_FACTS_CHARS = 300;

/** A model likes to put a new file in any folder that it has seen. One that the chat and the plan never met is dropped. */
function hasReason({ turn, workspace, wishes, planned }: Scene, folder: string): boolean {
  if (workspace.server.folders.length > 1 || planned.some((path) => path.startsWith(`${folder}/`))) return true;
  const said = new Set(stems([...turn.exchanges.map(({ question }) => question), ...wishes].join(' ')));
  return stems(folder).some((stem) => said.has(stem));
}

/** A form for each of the plan's steps. Of two for one path, the later one counts. */
async function eachPlace(
  scene: Scene,
  prompt: string,
  fields: Record<string, JsonSchema>,
  callFor: (path: string, values: JsonObject) => Call,
): Promise<Call[] | undefined> {
  const { dialogue, steps, turn, workspace } = scene;
  const calls = new Map<string, Call>();
  for (let done = 0; done < steps; done++) {
    const step = done > 0 ? '\nNow the next one, if there is another.' : '';
    const asked = `${dialogue.request}${step}\n${prompt} ${WHOLE_PATH}`;
    const values = await dialogue.ask(asked, objectOf(fields), turn.info.contextLength / 4);
    if (!values) return undefined;
    const spelt = asSpelt(workspace.relative(String(values.path).trim()), turn.current.question);
    const written = 'text' in fields || 'copy' in fields ? await withGivenName(scene, spelt) : spelt;
    const folder = folderAt(workspace, parentOf(written));
    const path = joinPath(hasReason(scene, folder) ? folder : '', baseName(written));
    calls.set(path, callFor(path, values));
  }
  return [...calls.values()];
}

export const create: Action = {
  name: 'create file',
  about: 'write or save a new file',
  changes: true,
  needsFiles: true,
  tool: (workspace) => workspace.tool('write'),
  async prepare(scene, tool) {
    const hasSources = scene.files.length > 0;
    const calls = await eachPlace(
      scene,
      hasSources
        ? 'Note the names, dates and amounts from the files above that the new file needs, then write it in full, as {"facts": "…", "path": "…", "text": "…"}.'
        : 'Write the new file in full, as {"path": "…", "text": "…"}.',
      { ...(hasSources && { facts: { type: 'string', maxLength: MAX_FACTS_CHARS } }), path: TEXT, text: TEXT },
      (path, { text }) => ({ tool, values: { path, content: `${String(text).trimEnd()}\n` } }),
    );
    warnOfUnsourced(scene.turn, (calls ?? []).map(({ values }) => values.content).join('\n'));
    return calls ?? UNFILLED;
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
    if (texts.size === 0) return { problem: 'I found no such file of plain text, and can copy no other kind.' };
    const calls = await eachPlace(
      scene,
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
    return (await eachPlace(scene, prompt, { path: TEXT }, (path) => ({ tool, values: { path } }))) ?? UNFILLED;
  },
};
