/** Runs the tools for memory, earlier chats and skills. */
import type { Label, ToolPart, ToolStatus } from '../../shared/chat';
import { excerpt } from '../../shared/excerpt';
import { msg, withCodes } from '../../shared/i18n';
import type { Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { quoted } from '../workspace/passages';
import { mayBePlanted, save } from './remembering';
import { knowledgeTools, REMEMBER, SEARCH_CHATS } from '../tools/knowledge-tools';

export function knowledgeLabel(tool: Tool, values: ToolPart['arguments']): Label {
  if (tool === REMEMBER) return [msg('labels.savingMemory'), msg('labels.savedMemory')];
  return tool === SEARCH_CHATS
    ? [msg('labels.searchingEarlierChats'), msg('labels.searchedEarlierChats')]
    : [
        msg('labels.readingSkill', { name: String(values.name) }),
        msg('labels.readSkill', { name: String(values.name) }),
      ];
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
    return { state: 'invalid', ...withCodes({ fault: msg('assistant.notAvailableChat', { name: tool.name }) }) };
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
  if (!skill)
    return { state: 'invalid', ...withCodes({ fault: msg('assistant.noSkillCalled', { name: String(values.name) }) }) };
  return done(await knowledge.readSkill({ name: skill.name, file: values.file as string | undefined }));
}
