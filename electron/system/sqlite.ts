export type Value = string | number | Uint8Array | null;

export interface Statement {
  run(...values: Value[]): unknown;
  all(...values: Value[]): unknown[];
}

export interface Handle {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  function(name: string, body: (value: Value) => Value): void;
  /** With the package, the file stays open until every statement that was prepared has been collected. */
  close(): void;
}

export interface Driver {
  DatabaseSync: new (path: string) => Handle;
}

/** Electron and Node 22 have SQLite built in; on Node 20 a package has the same API. */
export async function loadDriver(): Promise<Driver> {
  const { emitWarning } = process;
  // Node 22 calls the module experimental, on the command's stderr.
  process.emitWarning = () => undefined;
  const builtIn = process.getBuiltinModule('node:sqlite') as Driver | undefined;
  process.emitWarning = emitWarning;
  return builtIn ?? ((await import('@photostructure/sqlite')) as Driver);
}
