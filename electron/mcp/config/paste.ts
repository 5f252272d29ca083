/** Understands what people paste from a server's README: JSON, a URL or a command line. */
import { getNodeValue } from 'jsonc-parser';
import { badInput, WrenchyError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isRemote, splitCommandLine, type ServerDraft, type ServerEntry } from '../../../src/shared/servers';
import { baseName } from '../../../src/shared/text';
import { looksLikeEntry, parseConfig, parseEntry, parseSyntax } from './parse';

const LABEL = msg('config.pastedText');
const RUNNERS =
  /^(npx|uvx|uv|bunx|pnpm|dlx|pipx|node|python3?|deno|docker|run|cmd|\/c|index|main|server|dist|build|src)$/i;

function nameFor(entry: ServerEntry): string {
  if (isRemote(entry)) {
    const labels = URL.canParse(entry.url) ? new URL(entry.url).hostname.split('.') : [];
    return labels.find((label) => !/^(www|mcp|api|\d+)$/.test(label)) ?? 'remote';
  }
  const parts = [entry.command, ...entry.args];
  const names = parts
    .filter(
      (word, index) => !word.startsWith('-') && !/^(-e|-v|--env|--mount|--from|--with)$/.test(parts[index - 1] ?? ''),
    )
    .map((word) => baseName(word.replace(/[\\/]((dist|build|src)[\\/])?(index|main|server|mcp)(\.\w+|@.*)?$/, '')))
    .map((word) => word.replace(/^@|(?<=.)[@:].*$|\.(exe|cmd|[cm]?[jt]s|py)$/g, ''));
  return (
    names.find((name) => !RUNNERS.test(name))?.replace(/^(mcp[-_])?(server[-_])?|([-_]mcp)?([-_]server)?$/g, '') ||
    'server'
  );
}

function fromCommandLine(line: string): ServerEntry {
  const parts = splitCommandLine(line.replace(/^[$>]\s+/, ''));
  const operator = parts.find((word) => /^(&&|\|\|?|;|>>?|<)$/.test(word));
  if (operator) throw badInput(msg('config.needsShell', { operator }));
  const env: Record<string, string> = {};
  for (let pair; (pair = /^(\w+)=(.*)$/.exec(parts[0] ?? '')); parts.shift()) env[pair[1] ?? ''] = pair[2] ?? '';
  const [command, ...args] = parts;
  if (!command) throw badInput(msg('config.pasteCommandUrlJson'));
  return { command, args, env };
}

function fromJson(text: string): ServerDraft[] {
  const source = text.startsWith('"') ? `{${text}\n}` : text.replace(/,$/, '');
  const root = parseSyntax(source, LABEL);
  const value: unknown = root && getNodeValue(root);
  const wrapped = looksLikeEntry(value) ? `{"mcpServers":{"":${source}\n}}` : source;
  const drafts = parseConfig(wrapped, LABEL).items.map((item) => {
    if ('problem' in item) throw new WrenchyError('bad-input', item.problem);
    return { id: item.id || nameFor(item.entry), entry: item.entry };
  });
  if (drafts.length === 0) throw badInput(msg('config.describesNoServer', { label: LABEL }));
  return drafts;
}

export function parsePaste(pasted: string): ServerDraft[] {
  const text = pasted
    .trim()
    .replace(/^```\w*\s*\n|\n\s*```$/g, '')
    .trim();
  if (/^(\{|\/[/*]|"[^"]*"\s*:)/.test(text)) return fromJson(text);
  const entry = /^https?:\/\/\S+$/i.test(text) ? parseEntry({ url: text }) : fromCommandLine(text);
  return [{ id: nameFor(entry), entry }];
}
