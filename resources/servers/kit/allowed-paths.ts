import nodePath, { type PlatformPath } from 'node:path';

/**
 * The build puts this in the place of the filesystem server's own check, which denies every file when the chosen
 * folder is the root of a Windows share. That root resolves with a backslash at its end, and the check adds another.
 */
export function isPathWithinAllowedDirectories(
  path: string,
  folders: string[],
  paths: PlatformPath = nodePath,
): boolean {
  if (!path || path.includes('\0')) return false;
  const closed = (one: string): string => paths.join(paths.resolve(one), paths.sep);
  return folders.some((folder) => folder !== '' && closed(path).startsWith(closed(folder)));
}
