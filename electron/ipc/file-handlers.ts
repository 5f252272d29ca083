import { mkdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { shell } from 'electron';
import { WrenchyError } from '../../src/shared/errors';
import { Bounds, exists } from '../changes/bounds';
import { statesOf, undo } from '../changes/undo';
import type { Services } from '../services';
import { fullPath } from '../tools/folder-paths';
import type { Group } from './gate';
import { openFile } from './open-file';

export function fileHandlers({
  checkpoints,
  runner,
  documents,
  settings,
  shortcuts,
}: Services): Group<'changes' | 'documents' | 'shortcuts'> {
  return {
    'changes.states': (target) => statesOf(checkpoints, target),
    'changes.undo': ({ target, force }) => runner.fileQueue.run(() => undo(checkpoints, target, force)),
    'changes.showDeleted': async () => {
      await mkdir(checkpoints.deleted, { recursive: true });
      await shell.openPath(checkpoints.deleted);
    },
    'documents.extract': ({ name, bytes }, { signal }) => documents.extract(name, bytes, signal),
    'documents.passages': ({ text, query, maxChars }, { signal }) => documents.select(text, query, maxChars, signal),
    'documents.likeness': (request, { signal }) => documents.likeness(request, signal),
    'documents.open': async ({ path: cited }) => {
      const { folders } = settings.get();
      const path = await (await Bounds.of(folders)).target(fullPath(cited, folders));
      if (!(await exists(path)))
        throw new WrenchyError('bad-input', `${basename(path)} has been moved or deleted since.`);
      await openFile(path);
    },
    'shortcuts.list': () => shortcuts.list(),
    'shortcuts.save': ({ shortcut, previousName }) => shortcuts.save(shortcut, previousName),
    'shortcuts.remove': ({ name }) => shortcuts.remove(name),
    'shortcuts.openFile': () => (shortcuts.ensureExists(), openFile(shortcuts.list().path)),
  };
}
