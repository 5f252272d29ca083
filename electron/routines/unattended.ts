/** Runs a routine's turn in the main process. Any window shows it, and can answer it or stop it. */
import type { Approval, Message, ToolPart, TurnStart } from '../../src/shared/chat';
import { applyEvent } from '../../src/shared/chat';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { projectIn } from '../../src/shared/projects';
import type { Routine } from '../../src/shared/routines';
import { directPorts } from '../direct-ports';
import type { Services } from '../services';
import { mayMake } from './consent';

export interface Run {
  chatId: string;
  ended: Promise<Message>;
}

export function checkWeb({ usesWeb, name }: Routine, isOn: boolean): void {
  if (usesWeb && !isOn) throw badInput(msg('routines.routineNeedsWeb', { name }));
}

/** Names a run's chat, and notes it as the routine's last. */
export async function fileUnder({ chats, routines }: Services, { id, name }: Routine, chatId: string): Promise<void> {
  await chats.update(chatId, { title: name });
  routines.noteRun(id, chatId);
}

/** Resolves once its chat is there. `onWaiting` is called when it needs an approval. */
export async function startRun(
  services: Services,
  routine: Routine,
  text: string,
  closing: AbortSignal,
  onWaiting: (chatId: string) => void,
): Promise<Run> {
  const { turns, models } = services;
  const settings = services.settings.get();
  checkWeb(routine, settings.web);
  const project = projectIn(settings, routine.projectId);
  const [model, { AIService }] = await Promise.all([
    models.forCommand(undefined, routine.model ?? project?.model ?? undefined),
    import('../../src/ai/AIService'),
  ]);
  const webServers = routine.usesWeb
    ? []
    : services.hub.all().filter(({ bundled, id }) => bundled && id.startsWith('web'));
  const serversOff = [...(project?.serversOff ?? []), ...webServers.map(({ id }) => id)];
  const { chat, question, reply }: TurnStart = await turns.begin({
    parts: [{ type: 'text', text }],
    model,
    serversOff,
    projectId: project?.id,
  });
  const chatId = chat.id;
  await fileUnder(services, routine, chatId);

  const control = new AbortController();
  const waiting = new Map<string, (approval: Approval) => void>();
  const stopListening = turns.orders.on(({ chatId: meant, answer }) => {
    if (meant === chatId && answer) waiting.get(answer.callId)?.(answer.approval);
    else if (meant === chatId) control.abort();
  });
  const approve = async (call: ToolPart): Promise<Approval> =>
    mayMake(routine, call)
      ? { choice: 'once' }
      : new Promise((resolve) => (waiting.set(call.id, resolve), onWaiting(chatId)));
  const events = new AIService(directPorts(services, approve, project?.folders ?? routine.folders)).run({
    model,
    history: [question!],
    settings: { ...settings, toolsOn: true },
    signal: AbortSignal.any([control.signal, closing]),
    chatId,
    turnId: reply.id,
    serversOff,
    project,
    isRoutine: true,
  });
  const follow = async (): Promise<Message> => {
    let message = reply;
    for await (const event of events) {
      message = applyEvent(message, event);
      turns.record(reply.id, [event]);
    }
    return message;
  };
  return { chatId, ended: follow().finally(() => (stopListening(), control.abort())) };
}
