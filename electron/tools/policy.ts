import { createHash } from 'node:crypto';
import { canonical } from '../../src/shared/json';
import { isRemote, type ServerEntry } from '../../src/shared/servers';
import type { Policy } from '../../src/shared/tools';
import type { ListedTool } from '../mcp/listing';
import type { PolicyRule } from '../store/policy-store';

export function definitionHash({ name, description, inputSchema, annotations }: ListedTool): string {
  return createHash('sha256').update(canonical({ name, description, inputSchema, annotations })).digest('hex');
}

export function isTrustedReadOnly(entry: ServerEntry, tool: ListedTool): boolean {
  return entry.trusted === true && tool.annotations.readOnlyHint === true;
}

/** "Allow" was given to one definition and lapses with it, except in development mode. "Ask" and "off" never lapse. */
export function policyOf(entry: ServerEntry, tool: ListedTool, rules: PolicyRule[]): Policy {
  const own = rules.find((rule) => rule.tool === tool.name);
  if (own?.policy === 'allow') {
    return (!isRemote(entry) && entry.dev) || own.definitionHash === definitionHash(tool) ? 'allow' : 'ask';
  }
  return (own ?? rules.find((rule) => rule.tool === ''))?.policy ?? (isTrustedReadOnly(entry, tool) ? 'allow' : 'ask');
}

/** The rules for a whole server. Allowing covers the tools it has now, and none that it adds later. */
export function serverRules(tools: ListedTool[], policy: Policy | 'default'): PolicyRule[] {
  if (policy === 'default') return [];
  if (policy !== 'allow') return [{ tool: '', definitionHash: '', policy }];
  return tools.map((tool) => ({ tool: tool.name, definitionHash: definitionHash(tool), policy }));
}
