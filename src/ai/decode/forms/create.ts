import { baseName } from '../../../shared/text';
import { textAt } from '../../workspace/look';
import { objectOf, TEXT } from '../structured';
import { joinPath, type Action, type Scene } from './action';
import { folderAt } from './paths';
import { parentOf } from '../../workspace/workspace';

const TOP = '.';

function placeSchema({ workspace, choices }: Scene): Parameters<typeof objectOf>[0] {
  return { folder: { enum: [TOP, ...choices.filter((path) => workspace.entry(path)?.kind === 'folder')] }, name: TEXT };
}

/** A name that comes with folders of its own says where it goes. */
function placeOf({ workspace }: Scene, folder: unknown, name: unknown): string {
  const written = workspace.relative(String(name).trim());
  const own = parentOf(written) && folderAt(workspace, parentOf(written));
  const isKnown = own && workspace.entry(own.split('/')[0] ?? '');
  return joinPath(isKnown ? own : joinPath(String(folder), own), baseName(written));
}

export const create: Action = {
  name: 'create',
  about: 'write a new file',
  changes: true,
  tool: (workspace) => workspace.tool('write'),
  form: (scene, tool) => ({
    prompt: `Write the new file in full, with the real names, dates and amounts from the files above, as {"folder": "…", "name": "…", "text": "…"}. The top folder is "${TOP}".`,
    schema: objectOf({ ...placeSchema(scene), text: TEXT }),
    maxTokens: scene.turn.info.contextLength / 4,
    read: ({ folder, name, text }) => [
      { tool, values: { path: placeOf(scene, folder, name), content: `${String(text).trimEnd()}\n` } },
    ],
  }),
};

export const copy: Action = {
  name: 'copy',
  about: 'make an exact copy of a text file',
  changes: true,
  tool: (workspace) => workspace.tool('write'),
  async form(scene, tool) {
    const texts = new Map<string, string>();
    for (const path of scene.files) {
      const text = await textAt(scene.turn, path);
      if (text !== undefined) texts.set(path, text);
    }
    if (texts.size === 0) return undefined;
    return {
      prompt: `Give the file and its copy as {"copy": "…", "folder": "…", "name": "…"}. The top folder is "${TOP}".`,
      schema: objectOf({ copy: { enum: [...texts.keys()] }, ...placeSchema(scene) }),
      read: ({ copy: from, folder, name }) => [
        { tool, values: { path: placeOf(scene, folder, name), content: texts.get(String(from)) } },
      ],
    };
  },
};

export const makeFolder: Action = {
  name: 'new folder',
  about: 'make an empty folder',
  changes: true,
  tool: (workspace) => workspace.tool('mkdir'),
  form: (scene, tool) => ({
    prompt: `Give the folder that it goes in, and its name, as {"folder": "…", "name": "…"}. The top folder is "${TOP}".`,
    schema: objectOf(placeSchema(scene)),
    read: ({ folder, name }) => [{ tool, values: { path: placeOf(scene, folder, name) } }],
  }),
};
