import { AIService } from '../../../src/ai/AIService';
import { matchShortcut } from '../../../src/ai/shortcuts';
import { applyEvent, isToolPart, type Message } from '../../../src/shared/chat';
import { messageOf, problemOf, type ErrorCode, type Problem } from '../../../src/shared/errors';
import { isObject } from '../../../src/shared/json';
import type { ModelRef } from '../../../src/shared/models';
import type { Services } from '../../services';
import { HttpError } from '../../system/http';
import { directPorts } from '../../direct-ports';
import type { Exchange, Reply } from './server';
import { needsYes } from './views';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  'ollama-down': 503,
  'model-missing': 503,
  'question-too-long': 413,
};

export function engineFor(services: Services, yes: boolean | undefined): AIService {
  return new AIService(directPorts(services, async () => ({ choice: yes ? 'once' : 'deny' })));
}

function questionIn(body: string): string {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch (error) {
    throw new HttpError(400, `The body is not valid JSON: ${messageOf(error)}`);
  }
  if (isObject(parsed) && typeof parsed.message === 'string' && parsed.message.trim() !== '') return parsed.message;
  throw new HttpError(400, 'Send {"message": "…"} with the question as text.');
}

function failed({ code, message }: Problem): Reply {
  return {
    status: STATUSES[code] ?? 502,
    body: { success: false, message, error: message, tool_used: null, tool_params: null },
  };
}

/** One question, on its own. Its calls are recorded like any others, but it is not kept as a chat. */
export async function answerChat({ services, engine, options, signal }: Exchange, body: string): Promise<Reply> {
  const text = questionIn(body);
  let model: ModelRef | undefined;
  try {
    if ('miss' in (await matchShortcut(text, services.shortcuts.list().shortcuts, services.catalog.tools())))
      model = await services.models.forCommand(options.model);
  } catch (error) {
    return failed(problemOf(error));
  }
  const question: Message = {
    id: 'question',
    parentId: null,
    role: 'user',
    createdAt: Date.now(),
    parts: [{ type: 'text', text }],
    state: 'sent',
  };
  // What another program says is nothing to remember, and what the user has told is not for it.
  const settings = { ...services.settings.get(), toolsOn: true, memory: 'off' as const };
  let reply: Message = { ...question, role: 'assistant', parts: [] };
  let answer = '';
  for await (const event of engine.run({
    model,
    history: [question],
    settings,
    signal,
    skipShortcuts: model !== undefined,
  })) {
    reply = applyEvent(reply, event);
    if (event.type === 'done') answer = event.text;
  }
  if (reply.error && !reply.shortcut) return failed(reply.error);

  const calls = reply.parts.filter(isToolPart);
  const refused = calls.find(({ status }) => status.state === 'denied');
  // The engine's own tools have no stored call, and are of no interest to the client.
  const used = refused ?? calls.findLast(({ status }) => 'callId' in status);
  const fault = used?.status.state === 'failed' ? `${used.name} failed: ${used.status.result}` : reply.error?.message;
  // What a model says after a call that didn't work may claim that it did.
  const error = refused ? needsYes(refused.name) : fault;
  return {
    status: 200,
    body: {
      success: error === undefined,
      message: error ?? answer,
      error,
      tool_used: used?.name ?? null,
      tool_params: used?.arguments ?? null,
      shortcut: reply.shortcut ?? null,
    },
  };
}
