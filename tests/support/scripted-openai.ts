import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate as tick } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { isReviewIn } from './scripted-ollama';

export const refusal = (status, message, headers) => ({ status, body: { error: { message } }, headers });

/** What the strictest providers hold a request to. */
function faultIn({ messages, tools = [] }) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  if ([...tools, ...calls].some((tool) => !/^[a-zA-Z_][\w-]{0,63}$/.test(tool.function.name))) return 'bad name';
  if (calls.some((call) => !/^[a-zA-Z0-9]{9}$/.test(call.id))) return 'bad id';
  if (calls.some((call) => typeof call.function.arguments !== 'string')) return 'bad arguments';
  const answered = messages.filter(({ role }) => role === 'tool').map((message) => message.tool_call_id);
  return String(answered) === String(calls.map(({ id }) => id)) ? undefined : 'a call has no result';
}

function deltasOf({ thinking, text, calls = [] }) {
  const pieces = (whole) => whole?.match(/[^]{1,7}/gu) ?? [];
  return [
    { role: 'assistant', content: null },
    ...pieces(thinking).map((piece) => ({ reasoning_content: piece })),
    ...pieces(text).map((content) => ({ content })),
    ...calls.flatMap(({ name, arguments: values, ...more }, index) =>
      [
        { index, id: `call_${index}`, type: 'function', function: { name, arguments: '' }, ...more },
        ...pieces(typeof values === 'string' ? values : JSON.stringify(values)).map((piece) => ({
          index,
          function: { arguments: piece },
        })),
      ].map((delta) => ({ tool_calls: [delta] })),
    ),
  ];
}

/**
 * OpenAI's API on loopback. `routes` answers other paths, with JSON or a function of the request. Each chat request
 * that `refuse` lets pass takes the next of `replies`: text, a function of the request, { status, body, headers },
 * or { text, thinking, calls, deltas, finish, error, hang, die, noEnd }.
 */
export async function scriptedOpenAi({ replies = [], models = [{ id: 'chat-1' }], key, routes = {}, refuse } = {}) {
  const state = { replies, models, requests: [], reviews: [], seen: [], aborted: 0, url: '', close };
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const answer = ({ status = 200, body = '', headers }) =>
      response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
    const path = request.url.split('?')[0];
    const { authorization } = request.headers;
    state.seen.push({ path, authorization });
    if (routes[path])
      return answer(typeof routes[path] === 'function' ? routes[path](request) : { body: routes[path] });
    if (key && authorization !== `Bearer ${key}`)
      return answer(refusal(401, `Incorrect API key provided: ${authorization?.slice(7)}.`));
    if (path === '/v1/models' && state.models) return answer({ body: { object: 'list', data: state.models } });
    if (path !== '/v1/chat/completions') return answer({ status: 404, body: { detail: 'Not Found' } });

    const body = JSON.parse(text);
    const isReview = isReviewIn(body);
    state[isReview ? 'reviews' : 'requests'].push(body);
    const fault = faultIn(body) ?? refuse?.(body);
    if (fault) return answer(refusal(400, fault));
    let reply = isReview ? '{}' : (state.replies.shift() ?? refusal(500, 'the script has no more replies'));
    if (typeof reply === 'function') reply = reply(body);
    if (typeof reply === 'string') reply = { text: reply };
    if (reply.status) return answer(reply);
    response.on('close', () => response.writableEnded || state.aborted++);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const event = (value) => response.write(`data: ${JSON.stringify(value)}\n\n`);
    for (const delta of reply.deltas ?? deltasOf(reply)) {
      event({ choices: [{ index: 0, delta, finish_reason: null }] });
      await tick();
    }
    if (reply.hang) return;
    if (reply.die) return void setTimeout(() => response.destroy(), 50);
    if (reply.error) event({ error: { message: reply.error } });
    if (reply.error || reply.noEnd) return response.end();
    event({ choices: [{ index: 0, delta: {}, finish_reason: reply.finish ?? (reply.calls ? 'tool_calls' : 'stop') }] });
    if (body.stream_options?.include_usage) event({ choices: [], usage: { prompt_tokens: 900, completion_tokens: 5 } });
    response.end('data: [DONE]\n\n');
  });
  function close() {
    server.closeAllConnections();
    server.close();
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  state.url = `http://127.0.0.1:${server.address().port}/v1`;
  onTestFinished(close);
  return state;
}
