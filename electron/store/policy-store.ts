import type { Policy } from '../../src/shared/tools';
import type { Database } from './database';

export interface PolicyRule {
  /** Empty for the whole server. */
  tool: string;
  definitionHash: string;
  policy: Policy;
}

export class PolicyStore {
  constructor(private readonly database: Database) {}

  rules(server: string): PolicyRule[] {
    return this.database.all(
      'SELECT tool, definition_hash AS definitionHash, policy FROM policies WHERE server = ?',
      server,
    );
  }

  set(server: string, { tool, definitionHash, policy }: PolicyRule): void {
    this.database.run('INSERT OR REPLACE INTO policies VALUES (?, ?, ?, ?)', server, tool, definitionHash, policy);
  }

  replaceAll(server: string, rules: PolicyRule[]): void {
    this.database.transaction(() => {
      this.database.run('DELETE FROM policies WHERE server = ?', server);
      for (const rule of rules) this.set(server, rule);
    });
  }

  rename(from: string, to: string): void {
    this.database.run('UPDATE OR REPLACE policies SET server = ? WHERE server = ?', to, from);
  }
}
