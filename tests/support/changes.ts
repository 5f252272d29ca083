import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { undo } from '../../electron/changes/undo';
import { textOf } from '../../src/shared/tools';
import { startServices } from './services';
import { tempFolder, treeOf } from './world';

/** The real services on one folder, with shorthands for calling the file tools and undoing them. */
export async function startFiles(files, { folder = tempFolder(files), server = 'files', ...options } = {}) {
  const original = treeOf(folder);
  const services = await startServices({ folders: [folder], ...options });
  const submit = async (tool, args, more, callOptions) => {
    const outcome = await services.runner.call({ server, tool, arguments: args, turnId: 'turn', ...more }, callOptions);
    return { ...outcome, text: outcome.callId && textOf(await services.calls.result(outcome.callId)) };
  };
  return {
    services,
    folder,
    original,
    submit,
    at: (path) => join(folder, path),
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    write: (path, text) => writeFileSync(join(folder, path), text),
    tree: () => treeOf(folder),
    /** Approves the call if it asks, and gives its outcome along with the preview. */
    async run(tool, args, { skip, ...more } = {}) {
      const first = await submit(tool, args, more);
      if (first.status !== 'needs-approval') return first;
      return {
        ...(await submit(tool, args, { ...more, approval: { token: first.token, skip } })),
        preview: first.preview,
      };
    },
    undo: (target = { turnId: 'turn' }, force = false) => undo(services.checkpoints, target, force),
  };
}
