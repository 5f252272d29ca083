export type Value = string | number | Uint8Array | null;

export interface Statement {
  run(...values: Value[]): unknown;
  all(...values: Value[]): unknown[];
  columns(): { name: string }[];
  setReadBigInts(on: boolean): void;
  setReturnArrays(on: boolean): void;
}

export interface Handle {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  function(name: string, body: (...values: Value[]) => Value): void;
  /** With the package, the file stays open until every statement that was prepared has been collected. */
  close(): void;
}

export interface Driver {
  DatabaseSync: new (path: string, options?: { readOnly: boolean }) => Handle;
}

/** Electron and Node 22.16 have SQLite built in, with all of the above; on older ones a package has the same API. */
export async function loadDriver(): Promise<Driver> {
  const { emitWarning } = process;
  // Node 22 calls the module experimental, on the command's stderr.
  process.emitWarning = () => undefined;
  const builtIn = process.getBuiltinModule('node:sqlite') as
    (Driver & { StatementSync: { prototype: object } }) | undefined;
  process.emitWarning = emitWarning;
  if (builtIn && 'setReturnArrays' in builtIn.StatementSync.prototype) return builtIn;
  return (await import('@photostructure/sqlite')) as Driver;
}
