import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file that the build copies for the readers, such as a WebAssembly module. It is found from the source too. */
export function readerFile(name: string, from = import.meta.dirname): string {
  const path = join(from, 'out', 'readers', name);
  if (existsSync(path)) return path;
  if (dirname(from) === from) throw new Error(`${name} is missing from the build.`);
  return readerFile(name, dirname(from));
}
