import { extensionOf } from '../../../shared/file-types';
import { baseName } from '../../../shared/text';
import { textAt } from '../../workspace/look';
import { parentOf } from '../../workspace/workspace';
import { listOf, objectOf, TEXT } from '../structured';
import { joinPath, type Action, type Scene } from './action';
import { folderAt, pathSchema } from './paths';

const MAX_ITEMS = 40;
const MAX_GROUPS = 60;
/** Fewer files than this are quicker to name than to describe. */
const MIN_GROUP = 4;

/** Patterns that stand for many files that exist, such as `Downloads/*.pdf`. */
function groupsOf({ workspace }: Scene): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { path } of workspace.files)
    for (const pattern of ['*', ...(extensionOf(path) ? [`*.${extensionOf(path)}`] : [])]) {
      const key = joinPath(parentOf(path), pattern);
      (groups.get(key) ?? groups.set(key, []).get(key))?.push(path);
    }
  return new Map([...groups].filter(([, paths]) => paths.length >= MIN_GROUP).slice(0, MAX_GROUPS));
}

function selection(scene: Scene): { schema: ReturnType<typeof pathSchema>; pathsOf(written: string): string[] } {
  const { workspace, choices } = scene;
  const groups = groupsOf(scene);
  return {
    schema: { enum: [...(pathSchema(workspace, choices).enum ?? []), ...groups.keys()] },
    pathsOf: (written) => groups.get(written) ?? [workspace.resolve(written)?.path ?? written],
  };
}

/** A new name keeps the file's kind. */
function renamed(path: string, written: string): string {
  const name = baseName(written.trim());
  return extensionOf(name) || !extensionOf(path) ? name : `${name}${path.slice(path.lastIndexOf('.'))}`;
}

export const move: Action = {
  name: 'move',
  about: 'move or rename files. Missing folders are made',
  changes: true,
  tool: (workspace) => workspace.tool('move'),
  form(scene, tool) {
    const { schema: file, pathsOf } = selection(scene);
    const one = pathSchema(scene.workspace, scene.choices);
    const kinds = [
      objectOf({ move: file, to_folder: TEXT }),
      objectOf({ rename: one, to_name: TEXT }),
      objectOf({ move: one, to_folder: TEXT, with_name: TEXT }),
    ];
    return {
      prompt: `Give each file that the request means, and no others, as {"files": [ … ]}. Each is one of:
{"move": "a file, or a pattern like Photos/*.jpg", "to_folder": "the folder's whole path"}
{"rename": "a file", "to_name": "its new name"}
{"move": "a file", "to_folder": "the folder's whole path", "with_name": "its new name"}`,
      schema: objectOf({ files: listOf({ anyOf: kinds }, MAX_ITEMS) }),
      read({ files }) {
        // A file that is named twice, to move it and to rename it, gets both.
        const targets = new Map<string, string>();
        for (const { move: moved, rename, to_folder: folder, to_name, with_name: name = to_name } of files as Record<
          string,
          string
        >[])
          for (const path of pathsOf(moved ?? rename ?? '')) {
            const now = targets.get(path) ?? path;
            const into = folder === undefined ? parentOf(now) : folderAt(scene.workspace, folder);
            const isWholePath =
              extensionOf(into) !== '' && extensionOf(into) === extensionOf(path) && !scene.workspace.entry(into);
            targets.set(path, isWholePath ? into : joinPath(into, name?.trim() ? renamed(path, name) : baseName(now)));
          }
        const moves = [...targets].filter(([source, destination]) => source !== destination);
        if (moves.length === 0) return { problem: 'That leaves every file where it is.' };
        return moves.map(([source, destination]) => ({ tool, values: { source, destination } }));
      },
    };
  },
};

export const sort: Action = {
  name: 'sort',
  about: "sort all of a folder's files into subfolders by type or date",
  changes: true,
  tool: (workspace) => workspace.tool('move-many'),
  form: ({ workspace, choices }, tool) => ({
    prompt:
      'Give the folder ("." is the top one) and what to sort by (type, extension, year or month) as {"folder": "…", "group_by": "…"}.',
    schema: objectOf({
      folder: { enum: ['.', ...choices.filter((path) => workspace.entry(path)?.kind === 'folder')] },
      group_by: { enum: ['type', 'extension', 'year', 'month'] },
    }),
    read: (values) => [{ tool, values }],
  }),
};

export const remove: Action = {
  name: 'delete',
  about: 'delete whole files',
  changes: true,
  tool: (workspace) => workspace.tool('delete'),
  async form(scene, tool) {
    const { schema, pathsOf } = selection(scene);
    const texts = new Map<string, string | undefined>();
    for (const path of scene.files) texts.set(path, await textAt(scene.turn, path));
    return {
      prompt:
        'Does the request ask to delete one file or several? And which files fit its description? Reply as {"asks_for": "one" or "several", "fitting": [ … ]}. A pattern like Photos/*.jpg counts too.',
      schema: objectOf({ asks_for: { enum: ['one', 'several'] }, fitting: listOf(schema, MAX_ITEMS) }),
      read({ asks_for: amount, fitting }) {
        const paths = [...new Set((fitting as string[]).flatMap(pathsOf))];
        if (paths.length === 0) return { problem: 'No file fits, so none was deleted.', final: true };
        if (amount === 'several' || paths.length === 1) return [{ tool, values: { paths } }];
        // Of files that are the same, it doesn't matter which goes.
        const areCopies = paths.every(
          (path) => texts.get(path) !== undefined && texts.get(path) === texts.get(paths[0] ?? ''),
        );
        if (areCopies) return [{ tool, values: { paths: paths.toSorted((a, b) => b.length - a.length).slice(0, 1) } }];
        return {
          problem: `Nothing was deleted, because several files fit: ${paths.slice(0, 10).join(', ')}. Ask the user which one is meant.`,
          final: true,
        };
      },
    };
  },
};
