/** The engine's tools for memory, earlier chats and skills. A model that calls tools freely gets those that have a use. */
import type { JsonSchema } from '../../shared/schema';
import type { Tool } from '../../shared/tools';
import { OWN_TOOL } from './built-in';
import type { Turn } from '../turn';

const taking = (needed: string, ...optional: string[]): JsonSchema => ({
  type: 'object',
  properties: Object.fromEntries([needed, ...optional].map((name) => [name, { type: 'string' }])),
  required: [needed],
});

export const REMEMBER: Tool = {
  ...OWN_TOOL,
  name: 'remember',
  description: 'Keep one lasting fact that the user told you for later chats, in their own words.',
  inputSchema: taking('fact'),
};

export const SEARCH_CHATS: Tool = {
  ...OWN_TOOL,
  name: 'search_chats',
  description: "Search this project's earlier chats.",
  inputSchema: taking('query'),
};

const USE_SKILL: Tool = {
  ...OWN_TOOL,
  name: 'use_skill',
  description: "Get a skill's instructions, or a file that they name.",
  inputSchema: taking('name', 'file'),
};

export const KNOWLEDGE_TOOLS = [REMEMBER, SEARCH_CHATS, USE_SKILL];

export function mayRemember({ input: { settings, project, isRoutine }, ports }: Turn): boolean {
  return (
    !!ports.knowledge &&
    !isRoutine &&
    (settings.memory === 'everywhere' || (settings.memory === 'projects' && !!project))
  );
}

export function knowledgeTools(turn: Turn): Tool[] {
  return [
    ...(mayRemember(turn) ? [REMEMBER] : []),
    ...(turn.ports.knowledge && turn.input.project ? [SEARCH_CHATS] : []),
    ...(turn.skills.length > 0 ? [USE_SKILL] : []),
  ].filter(({ name }) => !turn.toolbox.tools.some((tool) => tool.name === name));
}
