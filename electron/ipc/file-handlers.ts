import { mkdir, readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { shell } from 'electron';
import { WrenchyError } from '../../src/shared/errors';
import { Bounds } from '../changes/bounds';
import { diffOf, historyOf, spaceOf } from '../changes/history';
import { foresee, replay, statesOf, undo } from '../changes/undo';
import { bytesOfAttachment } from '../documents/attached';
import { checkSize } from '../documents/limits';
import { addedLanguages, addLanguage, ocrFolderOf, removeLanguage } from '../documents/ocr/languages';
import type { Services } from '../services';
import { entryAt } from '../system/files';
import { fullPath } from '../tools/folder-paths';
import type { Group } from './gate';
import { openFile } from './open-file';

export function fileHandlers({
  attached,
  checkpoints,
  chats,
  documents,
  hub,
  options,
  settings,
  shortcuts,
}: Services): Group<'changes' | 'documents' | 'shortcuts'> {
  const ocrFolder = ocrFolderOf(options.home);
  const existing = (cited: string): string => {
    const { folders } = settings.get();
    const path = Bounds.of(folders).target(fullPath(cited, folders));
    if (!entryAt(path)) throw new WrenchyError('bad-input', `${basename(path)} has been moved or deleted since.`);
    return path;
  };
  return {
    'changes.states': (target) => statesOf(checkpoints, target),
    'changes.undo': ({ target, force }) => undo(checkpoints, target, force),
    'changes.replay': (request) => replay(checkpoints, request),
    'changes.foresee': (request) => foresee(checkpoints, request),
    'changes.history': (filter) => historyOf({ checkpoints, chats }, filter),
    'changes.diff': ({ id }) => diffOf({ checkpoints, documents }, id),
    'changes.space': () => spaceOf(checkpoints),
    'changes.showDeleted': async () => {
      await mkdir(checkpoints.deleted, { recursive: true });
      await shell.openPath(checkpoints.deleted);
    },
    'documents.extract': ({ name, bytes }, { signal, update }) =>
      documents.extract(name, bytes, signal, { onProgress: update }),
    'documents.languages': () => addedLanguages(ocrFolder),
    'documents.setLanguage': async ({ code, wanted }, { signal }) => {
      if (wanted) await addLanguage(ocrFolder, code, signal);
      else removeLanguage(ocrFolder, code);
      // It has read scans without that language.
      hub
        .all()
        .find(({ id, bundled }) => bundled && id === 'documents')
        ?.start();
    },
    'documents.passages': ({ text, query, maxChars }, { signal }) => documents.select(text, query, maxChars, signal),
    'documents.likeness': (request, { signal }) => documents.likeness(request, signal),
    'documents.keep': (attachment) => attached.keep(attachment),
    'documents.view': async ({ place, attachment }, { signal }) => {
      if (attachment)
        return documents.view(place, attachment.data ? bytesOfAttachment(attachment) : attachment.text, signal);
      const path = existing(place.path);
      checkSize(place.file, entryAt(path)?.size ?? 0);
      return documents.view(place, await readFile(path), signal);
    },
    'documents.open': async ({ path, inFolder }) =>
      inFolder ? shell.showItemInFolder(existing(path)) : openFile(existing(path)),
    'shortcuts.list': () => shortcuts.list(),
    'shortcuts.save': ({ shortcut, previousName }) => shortcuts.save(shortcut, previousName),
    'shortcuts.remove': ({ name }) => shortcuts.remove(name),
    'shortcuts.openFile': () => (shortcuts.ensureExists(), openFile(shortcuts.list().path)),
  };
}
