/** Runs the tools for memory, earlier chats and skills. */
import type { ToolPart, ToolStatus } from '../../shared/chat';
import { excerpt } from '../../shared/excerpt';
import type { Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { quoted } from '../workspace/passages';
import { mayBePlanted, save } from './remembering';
import { knowledgeTools, REMEMBER, SEARCH_CHATS } from './tools';

export function knowledgeLabel(tool: Tool, values: ToolPart['arguments']): ToolPart['label'] {
  if (tool === REMEMBER) return ['Saving a memory', 'Saved a memory'];
  return tool === SEARCH_CHATS
    ? ['Searching earlier chats', 'Searched earlier chats']
    : [`Reading the skill ${String(values.name)}`, `Read the skill ${String(values.name)}`];
}

/** `ask` gives the status of a refusal, or nothing if the user agrees. */
export async function runKnowledge(
  turn: Turn,
  tool: Tool,
  values: ToolPart['arguments'],
  maxChars: number,
  ask: () => Promise<ToolStatus | undefined>,
): Promise<ToolStatus> {
  const {
    ports: { knowledge },
    input: { project, chatId, signal },
  } = turn;
  if (!knowledge || !knowledgeTools(turn).includes(tool))
    return { state: 'invalid', fault: `${tool.name} is not available in this chat.` };
  const done = (text: string, sources?: Source[]): ToolStatus => ({
    state: 'done',
    result: excerpt(text, maxChars, { query: turn.current.question }),
    whole: true,
    durationMs: 0,
    ...(sources && { sources }),
  });
  if (tool === SEARCH_CHATS) {
    const sources = await knowledge.searchChats(
      { query: String(values.query), projectId: project?.id, except: chatId },
      signal,
    );
    return done(quoted(sources) || 'No earlier chat has anything like that.', sources);
  }
  if (tool === REMEMBER) {
    const refusal = mayBePlanted(turn, String(values.fact)) && (await ask());
    if (!refusal) await save(turn, String(values.fact));
    return refusal || done('It is saved.');
  }
  const skill = turn.skills.find(({ name }) => name === values.name);
  if (!skill) return { state: 'invalid', fault: `There is no skill called "${String(values.name)}".` };
  return done(await knowledge.readSkill({ name: skill.name, file: values.file as string | undefined }));
}
