/** Makes the paths of a call full. With several folders, a new name stays in the folder that the call is about. */
import { dirname, isAbsolute, resolve } from 'node:path';
import { isObject, mapStrings, type JsonObject } from '../../src/shared/json';
import type { ToolProfile } from '../../src/shared/profile';
import { baseName } from '../../src/shared/text';
import { contains } from '../folders/bounds';
import { filesMatching } from '../changes/select-files';
import { isFolder } from '../system/files';
import { fullPath, placeOf } from '../folders/paths';

/** `written` as the new name of something in `source`. Only a folder that exists elsewhere draws it away from there. */
function destinationOf(written: string, source: string, folders: string[]): string {
  const own = folders.find((folder) => contains(resolve(folder), source)) ?? '';
  const ordered = [...folders.filter((folder) => folder === own), ...folders.filter((folder) => folder !== own)];
  const full = placeOf(written, ordered, isFolder);
  // A slash at the end says that a folder is meant.
  return full !== written && /[\\/]$/.test(written) ? `${full}/` : full;
}

function withMove(move: unknown, folders: string[]): unknown {
  if (!isObject(move) || typeof move.source !== 'string' || typeof move.destination !== 'string') return move;
  const source = fullPath(move.source, folders);
  return { ...move, source, destination: destinationOf(move.destination, source, folders) };
}

/** The folder that a pattern names or, starting with that of `to`, the first in which it matches anything. */
async function selectionOf(pattern: string, to: unknown, folders: string[]): Promise<JsonObject> {
  const [head, ...rest] = pattern.split(/[\\/]/);
  const named = rest.length > 0 && folders.find((folder) => baseName(folder) === head);
  if (named) return { folder: named, pattern: rest.join('/') };
  const near = isAbsolute(pattern) ? dirname(pattern) : typeof to === 'string' ? fullPath(to, folders) : '';
  for (const folder of [...folders.filter((other) => contains(resolve(other), near)), ...folders])
    if ((await filesMatching(folder, pattern))?.length !== 0) return { folder };
  return {};
}

export async function resolvePaths(profile: ToolProfile, given: JsonObject, folders: string[]): Promise<JsonObject> {
  if (profile.change === 'move') return withMove(given, folders) as JsonObject;
  const values = { ...given };
  const selects = profile.change === 'move-many' || profile.change === 'delete';
  const isListed = [given.moves, given.paths].some((list) => Array.isArray(list) && list.length > 0);
  if (selects && !isListed && folders.length > 1 && !given.folder && (given.pattern || given.group_by)) {
    const place = await selectionOf(String(given.pattern ?? '*'), given.to, folders);
    Object.assign(values, place);
  }
  for (const key of profile.paths ?? []) {
    const value = values[key];
    if (key === 'moves' && Array.isArray(value)) values[key] = value.map((move) => withMove(move, folders));
    else if (key === 'to' && typeof value === 'string')
      values[key] = destinationOf(value, String(values.folder ?? folders[0]), folders);
    else if (key in values) values[key] = mapStrings(value, (path) => fullPath(path, folders));
  }
  return values;
}
