import { AIService } from '../../src/ai/AIService';
import { matchShortcut } from '../../src/ai/shortcuts';
import {
  applyEvent,
  changesIn,
  MAX_MESSAGE_CHARS,
  type Approval,
  type ToolPart,
  type TurnEvent,
} from '../../src/shared/chat';
import { withSources } from '../../src/shared/citations';
import { badInput } from '../../src/shared/errors';
import { english, isMsg, msg } from '../../src/shared/i18n';
import { projectIn } from '../../src/shared/projects';
import type { Routine } from '../../src/shared/routines';
import type { Settings } from '../../src/shared/settings';
import { clip, formatDuration } from '../../src/shared/text';
import { directPorts } from '../direct-ports';
import { mayMake } from '../routines/consent';
import { fileUnder } from '../routines/unattended';
import { named } from '../store/project-store';
import { attachmentAt } from './attach';
import { describeCall } from './preview';
import { startServers, type CommonOptions, type Session } from './session';
import { findChat, historyOf, serversOffIn } from './stored-chat';
import { hasTerminal, note, print, prompt } from './terminal';

export interface AskOptions extends CommonOptions {
  chat?: string;
  project?: string;
  attach?: string[];
  model?: string;
  tools: boolean;
  toolMode?: Settings['toolMode'];
  maxSteps?: number;
}

const WAITING_MS = 10_000;

async function approveInTerminal(call: ToolPart): Promise<Approval> {
  if (!hasTerminal()) {
    note(`${call.name} needs approval, and there is no terminal to ask in. Add --yes to allow it.`);
    return { choice: 'deny' };
  }
  const answer = await prompt(
    `${describeCall(call.name, call.arguments, 'preview' in call.status ? call.status.preview : undefined)}\n[y]es, [a]lways, [n]o, or a reason to refuse:`,
  ).catch(() => 'n');
  if (/^(y|yes|a|always)$/i.test(answer)) return { choice: /^a/i.test(answer) ? 'always' : 'once' };
  return { choice: 'deny', reason: /^(no?)?$/i.test(answer) ? undefined : answer };
}

function progressLine(event: TurnEvent): string | undefined {
  if (event.type === 'notice') return event.text;
  if (event.type === 'shortcut') return `Shortcut: ${event.name}`;
  if (event.type !== 'tool') return undefined;
  const { status, name } = event;
  if (status.state === 'running')
    return status.progress ? status.progress.message : `Running ${name} ${clip(JSON.stringify(event.arguments), 200)}`;
  if (status.state === 'done') return `${event.label[1]} (${formatDuration(status.durationMs)})`;
  if (status.state === 'failed') return `${name} failed: ${clip(status.result, 300)}`;
  return status.state === 'invalid' ? `${name} did not run: ${status.fault}` : undefined;
}

export async function ask(session: Session, question: string, options: AskOptions, routine?: Routine): Promise<number> {
  const { services, signal } = session;
  if (question.trim() === '') throw badInput(msg('cli.questionEmpty'));
  if (question.length > MAX_MESSAGE_CHARS) throw badInput(msg('cli.questionMayMostMillion'));
  const chat = options.chat === undefined ? undefined : await findChat(services, options.chat, options.project);
  const stored = services.settings.get();
  const project =
    options.project === undefined
      ? projectIn(stored, chat?.projectId ?? routine?.projectId)
      : named(stored.projects, options.project, 'project');
  if (chat && options.project !== undefined && chat.projectId !== project?.id)
    throw badInput(msg('cli.chatNotProject', { title: chat.title }));
  session.own.folders = project?.folders ?? routine?.folders;
  const ownModel = chat?.model ?? routine?.model ?? project?.model ?? undefined;
  const attachments = await Promise.all((options.attach ?? []).map((path) => attachmentAt(session, path)));
  const { shortcuts, problems } = options.tools ? services.shortcuts.list() : { shortcuts: [], problems: [] };
  problems.forEach(note);
  // A missing model is reported before the wait for servers, unless a shortcut may make it needless.
  let model = shortcuts.length === 0 ? await services.models.forCommand(options.model, ownModel) : undefined;
  if (options.tools) (await startServers(session)).forEach(note);
  const serversOff = serversOffIn(chat ?? project, services, options);
  const tools = services.catalog.tools().filter(({ server }) => !serversOff.includes(server));
  const match = await matchShortcut(question, shortcuts, tools);
  if ('miss' in match && match.near) note(`No shortcut: ${english(match.miss)}`);
  if ('miss' in match) model ??= await services.models.forCommand(options.model, ownModel);
  const settings = {
    ...stored,
    toolsOn: options.tools,
    toolMode: options.toolMode ?? stored.toolMode,
    maxSteps: options.maxSteps ?? stored.maxSteps,
    thinking: chat?.options?.thinking ?? stored.thinking,
  };
  const start = await services.turns.begin({
    chatId: chat?.id,
    parts: [{ type: 'text', text: question }, ...attachments],
    model,
    serversOff: project?.serversOff ?? [],
    projectId: project?.id,
  });
  const chatId = start.chat.id;
  if (routine) await fileUnder(services, routine, chatId);
  const history = await historyOf(services, start);
  const service = new AIService(
    directPorts(services, async (call) =>
      options.yes || (routine && mayMake(routine, call)) ? { choice: 'once' } : approveInTerminal(call),
    ),
  );

  let { reply } = start;
  // A pipe gets only the answer. A terminal shows the text as it comes, which can't be taken back.
  const streams = process.stdout.isTTY && !options.json;
  let lineIsOpen = false;
  const waiting = setTimeout(() => model && reply.parts.length === 0 && note(`Waiting for ${model.name}…`), WAITING_MS);
  for await (const event of service.run({
    model: model && { ...model, contextLength: chat?.options?.contextLength },
    history,
    settings,
    signal,
    chatId,
    serversOff,
    options: chat?.options,
    turnId: reply.id,
    project,
    isRoutine: !!routine,
  })) {
    reply = applyEvent(reply, event);
    services.turns.record(reply.id, [event]);
    if (options.json) print(`${JSON.stringify(event.type === 'done' ? { ...event, chatId } : event)}\n`);
    else if (streams && event.type === 'text') print(event.text);
    else if (lineIsOpen) print('\n');
    else if (!streams && event.type === 'done' && event.text) print(`${event.text}\n`);
    lineIsOpen = streams && event.type === 'text';
    const cited = streams && event.type === 'done' ? withSources('', reply).trim() : '';
    if (cited) print(`${cited}\n`);
    const line =
      options.json || (event.type === 'notice' && isMsg(event.coded?.text, 'engine.toolsNotAvailable'))
        ? undefined
        : progressLine(event);
    if (line) note(line);
    if (streams && event.type === 'rethink') note('That draft was taken back. The answer follows.');
  }
  clearTimeout(waiting);
  if (process.stderr.isTTY && !options.json) note(`Continue with --chat ${chatId}`);
  for (const { verdict, text } of changesIn(reply.parts))
    note(`${english(msg(`changes.${verdict}`))}: ${english(text)}`);
  if (reply.state === 'step-limit')
    note(`Stopped after ${settings.maxSteps} rounds of calls. Raise --max-steps to go further.`);
  if (reply.state === 'repeating') note('Stopped, because the model kept making the same call.');
  if (reply.error) note(reply.error.message);
  return reply.error ? 1 : 0;
}
