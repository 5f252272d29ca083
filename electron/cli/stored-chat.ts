/** The chat that `ask --chat` continues. */
import type { Chat, Message, TurnStart } from '../../src/shared/chat';
import { WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { withUndoing } from '../../src/shared/undoing';
import { statesOf } from '../changes/undo';
import { exampleOf } from '../mcp/examples';
import type { Services } from '../services';
import { named } from '../store/project-store';
import type { CommonOptions } from './session';

export async function findChat({ chats, settings }: Services, id: string, project?: string): Promise<Chat> {
  const projectId = project && named(settings.get().projects, project, 'project').id;
  const chat = await (id === 'last' ? chats.latest(projectId) : chats.get(id));
  if (chat) return chat;
  throw new WrenchyError('bad-input', id === 'last' ? msg('cli.noChatContinue') : msg('cli.noChatId', { id }));
}

/** The chat's switched-off servers, apart from those that a flag asks for. */
export function serversOffIn(
  chat: Pick<Chat, 'serversOff'> | undefined,
  { hub }: Services,
  options: CommonOptions,
): string[] {
  if (!chat || options.mcpConfig) return [];
  const asked = hub
    .all()
    .filter(({ bundled, entry }) =>
      bundled ? options.folder || options.web : options.example?.some((name) => name === exampleOf(entry)),
    );
  return chat.serversOff.filter((id) => !asked.some((server) => server.id === id));
}

/** The branch that ends in the turn's question. The engine decides how much of it fits. */
export async function historyOf({ chats, checkpoints }: Services, { chat, question }: TurnStart): Promise<Message[]> {
  const messages = await chats.messages(chat.id, Number.MAX_SAFE_INTEGER, question?.id);
  return withUndoing(messages, (turnId) => statesOf(checkpoints, { turnId }));
}
