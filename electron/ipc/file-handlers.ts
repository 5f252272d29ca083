import { mkdir, readFile } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import { shell } from 'electron';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { projectIn } from '../../src/shared/projects';
import { Bounds } from '../folders/bounds';
import { diffOf, historyOf, spaceOf } from '../changes/history';
import { foresee, replay, statesOf, undo } from '../changes/undo';
import { bytesOfAttachment } from '../documents/attached';
import { checkSize } from '../documents/limits';
import { addedLanguages, addLanguage, ocrFolderOf, removeLanguage } from '../documents/ocr/languages';
import type { Services } from '../services';
import { entryAt, isFolder } from '../system/files';
import { fullPath } from '../folders/paths';
import type { Group } from './gate';
import { openFile } from './open-file';

export function fileHandlers({
  attached,
  checkpoints,
  chats,
  documents,
  options,
  routines,
  settings,
  shortcuts,
  toolsets,
}: Services): Group<'changes' | 'documents' | 'shortcuts'> {
  const ocrFolder = ocrFolderOf(options.home);
  const existing = (cited: string, projectId?: string): string => {
    const all = settings.get();
    const own = (projectIn(all, projectId) ?? all).folders;
    // A chat may have been moved since, or come from a routine with folders of its own.
    const others = [all, ...all.projects, ...routines.list()].flatMap((one) => one.folders).filter(isFolder);
    const folders = isAbsolute(cited) ? [...new Set([...own, ...others])] : own;
    const path = Bounds.of(folders).target(fullPath(cited, folders));
    if (!entryAt(path)) throw badInput(msg('app.movedDeletedSince', { name: basename(path) }));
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
      for (const server of toolsets.hubs.flatMap((hub) => hub.all()))
        if (server.bundled && server.id === 'documents') server.start();
    },
    'documents.passages': ({ text, query, maxChars }, { signal }) => documents.select(text, query, maxChars, signal),
    'documents.likeness': (request, { signal }) => documents.likeness(request, signal),
    'documents.keep': (attachment) => attached.keep(attachment),
    'documents.view': async ({ place, attachment, projectId }, { signal }) => {
      if (attachment)
        return documents.view(place, attachment.data ? bytesOfAttachment(attachment) : attachment.text, signal);
      const path = existing(place.path, projectId);
      checkSize(place.file, entryAt(path)?.size ?? 0);
      return documents.view(place, await readFile(path), signal);
    },
    'documents.open': async ({ path, inFolder, projectId }) =>
      inFolder ? shell.showItemInFolder(existing(path, projectId)) : openFile(existing(path, projectId)),
    'shortcuts.list': () => shortcuts.list(),
    'shortcuts.save': ({ shortcut, previousName }) => shortcuts.save(shortcut, previousName),
    'shortcuts.remove': ({ name }) => shortcuts.remove(name),
    'shortcuts.openFile': () => (shortcuts.ensureExists(), openFile(shortcuts.list().path)),
  };
}
