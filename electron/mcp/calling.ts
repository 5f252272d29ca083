/** Sends one call. If the server makes a task of it, the task is followed to its end, and cancelled with the call. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Client, RequestOptions } from '@modelcontextprotocol/client';
import { CodedError } from '../../src/shared/errors';
import { joinMsgs, msg } from '../../src/shared/i18n';
import { isObject, type JsonObject } from '../../src/shared/json';
import { ANY_RESULT, type ListedTool } from './listing';

type Settings = RequestOptions & Required<Pick<RequestOptions, 'signal' | 'onprogress'>>;
/** Answers what a task asks of the client: a form, or the roots. */
type Answer = (request: JsonObject) => Promise<JsonObject>;

const POLL_MS = { usual: 1000, least: 100, most: 10_000 };

async function follow(client: Client, first: JsonObject, settings: Settings, answer: Answer): Promise<JsonObject> {
  const { taskId } = first;
  const ask = (method: string, more = {}, options: RequestOptions = settings): Promise<JsonObject> =>
    client.request({ method, params: { taskId, ...more } }, ANY_RESULT, options);
  const answered = new Set<string>();
  try {
    for (let task = first; ; task = await ask('tasks/get')) {
      const message = typeof task.statusMessage === 'string' ? task.statusMessage : undefined;
      settings.onprogress({ progress: 0, message });
      if (task.status === 'cancelled')
        throw new CodedError(joinMsgs([msg('servers.serverCancelledTask'), ...(message ? [message] : [])]));
      // In the 2025 protocol, this also brings the task's questions.
      if (task.status !== 'working' && client.getProtocolEra() === 'legacy') return await ask('tasks/result');
      if (isObject(task.result)) return task.result;
      if (isObject(task.error)) throw new Error(String(task.error.message));
      for (const [key, request] of Object.entries(isObject(task.inputRequests) ? task.inputRequests : {})) {
        if (answered.has(key) || !isObject(request)) continue;
        answered.add(key);
        await ask('tasks/update', { inputResponses: { [key]: await answer(request) } });
      }
      const wanted = Number(task.pollIntervalMs ?? task.pollInterval) || POLL_MS.usual;
      await delay(Math.min(POLL_MS.most, Math.max(POLL_MS.least, wanted)), undefined, { signal: settings.signal });
    }
  } finally {
    if (settings.signal.aborted) ask('tasks/cancel', {}, {}).catch(() => undefined);
  }
}

export async function callTool(
  client: Client,
  { name, needsTask, withHeaders }: Pick<ListedTool, 'name'> & Partial<ListedTool>,
  values: JsonObject,
  settings: Settings,
  answer: Answer,
): Promise<JsonObject> {
  const params = { name, arguments: values };
  // Only the SDK's own method copies arguments into headers. It refuses a result that is off the specification.
  if (withHeaders) return client.callTool(params, { ...settings, toolDefinition: withHeaders });
  const asTask = needsTask && client.getProtocolEra() === 'legacy';
  const request = { method: 'tools/call', params: { ...params, ...(asTask && { task: {} }) } };
  const result = await client.request(request, ANY_RESULT, settings);
  const task = asTask ? result.task : result.resultType === 'task' && result;
  return isObject(task) ? follow(client, task, settings, answer) : result;
}
