/** A chat's active branch, for reading. Messages are Markdown already; all other text is escaped or fenced. */
import type { Chat, Message, Part, ToolPart } from '../../../src/shared/chat';

const plain = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#&|~$]/g, '\\$&');

function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** A reply that was stopped inside a code block would swallow the rest of the file. */
function closed(text: string): string {
  let open: { indent: string; fence: string } | undefined;
  for (const [, indent = '', fence = '', rest = ''] of text.matchAll(/^( {0,3})(`{3,}(?!.*`)|~{3,})(.*)$/gm)) {
    if (!open) open = { indent, fence };
    else if (fence.startsWith(open.fence) && rest.trim() === '') open = undefined;
  }
  return open ? `${text}\n${open.indent}${open.fence}` : text;
}

function callBlocks({ server, name, arguments: values, status }: ToolPart): string[] {
  const outcome = 'result' in status ? status.result : 'fault' in status ? status.fault : '';
  const state = 'whole' in status && !status.whole ? `${status.state}, excerpt` : status.state;
  return [
    `**Tool:** ${plain(name)}${server && ` on ${plain(server)}`} (${state})`,
    fenced(JSON.stringify(values, null, 2), 'json'),
    outcome && fenced(outcome),
  ];
}

function partBlocks(part: Part): string[] {
  switch (part.type) {
    case 'text':
      return [closed(part.text.trimEnd())];
    case 'thinking':
      return ['**Thinking**', fenced(part.text)];
    case 'notice':
      return [`> ${plain(part.text)}`];
    case 'attachment':
      return [`**Attachment:** ${plain(part.name)}`, part.text && fenced(part.text)];
    case 'tool':
      return callBlocks(part);
  }
}

function messageBlocks({ role, model, shortcut, parts, state, error }: Message): string[] {
  const ending = error?.message ?? (state === 'sent' || state === 'answered' ? '' : `Unfinished: ${state}`);
  return [
    `## ${role === 'user' ? 'You' : plain(shortcut ?? model?.name ?? 'Assistant')}`,
    ...parts.flatMap(partBlocks),
    ending && `> ${plain(ending)}`,
  ];
}

export function markdownOf({ title, updatedAt, options }: Chat, messages: Message[]): string {
  const blocks = [
    `# ${plain(title)}`,
    `${new Date(updatedAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    ...(options?.systemPrompt ? ['**System prompt**', fenced(options.systemPrompt)] : []),
    ...messages.flatMap(messageBlocks),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
