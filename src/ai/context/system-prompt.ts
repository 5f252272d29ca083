/** The system prompt. What changes least comes first, so that a model's cache holds as much of it as it can. */
import { count } from '../../shared/text';
import type { Tool, ToolServer } from '../../shared/tools';
import type { Turn } from '../turn';

const ROLE = "You are Wrenchy, a helpful assistant on the user's computer. Answer in the user's language, in Markdown.";
/** In characters for each token of the window, so about a tenth of it for all servers' instructions together. */
const INSTRUCTION_SHARE = 0.4;
const INDEX_SHARE = 0.7;

export function today(now = new Date()): string {
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
  return `Today is ${now.toLocaleDateString('en', { weekday: 'long' })}, ${date}.`;
}

function wholeSentences(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${/^[^]*(?:[.!?]\s|[。\n])/.exec(text.slice(0, maxChars))?.[0].trim() ?? ''} (The rest did not fit.)`;
}

function serverSections(turn: Turn): string[] {
  const servers = turn.toolbox.servers.filter(
    ({ id }) => !turn.workspace?.has({ server: id }) && id !== turn.fetcher?.server,
  );
  const maxChars =
    (turn.info.contextLength * INSTRUCTION_SHARE) / Math.max(1, servers.filter((one) => one.instructions).length);
  return servers.map(({ id, name, version, instructions, folders }: ToolServer) =>
    [
      `## Server "${id}" (${name} ${version})`,
      instructions && wholeSentences(instructions.trim(), maxChars),
      folders.length > 0 && `It may use these folders: ${folders.join(', ')}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

/** The names of tools that have no room for more, so that the model knows what it can search for. */
export function toolIndex(turn: Turn, tools: Tool[]): string {
  const names = tools.map((tool) => turn.names.of(tool)).join(', ');
  const fits = names.length <= turn.info.contextLength * INDEX_SHARE;
  return `There are ${count(tools.length, 'tool')}, which search_tools describes${fits ? `: ${names}` : ''}.`;
}

/** A chat's own system prompt takes the place of our first line. Without `conduct`, there are no tools. */
export function standingPrompt(turn: Turn, conduct?: string): string {
  const role = turn.input.options?.systemPrompt?.trim() || ROLE;
  const { name, instructions = '' } = turn.input.project ?? {};
  const own = instructions.trim() && `The user's instructions for the project "${name}":\n${instructions.trim()}`;
  return [role, ...(conduct ? [conduct, ...serverSections(turn)] : []), ...(own ? [own] : [])].join('\n\n');
}

/** For a clean page, which has no tools and no listing. */
export const barePrompt = (turn: Turn): string => `${standingPrompt(turn)} ${today()}`;

/** The folder and the date. */
export function situation({ workspace, overview }: Turn): string {
  const folder =
    workspace &&
    `## The user's files, in ${workspace.server.folders.join(' and ') || 'the attachments'}\n${overview?.listing ?? ''}\n\n`;
  return `${folder ?? ''}${today()}`;
}

export function systemPrompt(turn: Turn, conduct?: string): string {
  return `${standingPrompt(turn, conduct)}\n\n${situation(turn)}`;
}
