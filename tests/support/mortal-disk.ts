import { vi } from 'vitest';

/** The state of the stand-in for `node:fs`, which is the real one but for the faults that are set here. */
export const disk = {
  /** After this many more writes the process counts as killed: the next is cut in half, and none follows. */
  fuse: Infinity,
  dead: false,
  /** Gives the code of an error for a write, or nothing. */
  fault: undefined,
  /** Is told of each write before it happens. */
  watch: undefined,
};

const WRITES = 'writeFile write ftruncate rename mkdir rmdir rm chmod fchmod futimes cp'.split(' ');

function guarded(name, real) {
  return (...args) => {
    if (!disk.dead && disk.fuse-- <= 0) {
      disk.dead = true;
      if (name === 'writeFile') real(args[0], Buffer.from(args[1]).subarray(0, args[1].length / 2), args[2]);
    }
    const code = disk.dead ? 'KILLED' : disk.fault?.(name, ...args);
    if (code) throw Object.assign(new Error(code), { code });
    disk.watch?.(name, ...args);
    return real(...args);
  };
}

/** For `vi.mock` of `node:fs` or `node:fs/promises`. */
export async function mortal(module) {
  const real = await vi.importActual(module);
  const isSync = module === 'node:fs';
  const wrapped = WRITES.filter((name) => real[isSync ? `${name}Sync` : name]).map((name) => {
    const run = guarded(name, real[isSync ? `${name}Sync` : name]);
    return isSync ? [`${name}Sync`, run] : [name, async (...args) => run(...args)];
  });
  // A kill loses nothing that was written, so waiting for the disk would only take time.
  return { ...real, ...Object.fromEntries(wrapped), ...(isSync && { fsyncSync() {} }) };
}

export function revive() {
  Object.assign(disk, { fuse: Infinity, dead: false });
}
