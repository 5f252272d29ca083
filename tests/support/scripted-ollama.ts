import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

export const MODELS = {
  'native:8b': { capabilities: ['completion', 'tools'], size: '8.2B' },
  'plain:4b': { capabilities: ['completion', 'vision'], size: '4.3B' },
  'thinker:8b': { capabilities: ['completion', 'tools', 'thinking'], size: '8.2B', family: 'qwen3' },
  'gpt-oss:20b': { capabilities: ['completion', 'tools', 'thinking'], size: '20.9B', family: 'gptoss' },
  'tiny:1b': { capabilities: ['completion'], size: '1.1B' },
  'narrow:8b': { capabilities: ['completion', 'tools'], size: '8.2B', context: 4096 },
  'big:120b-cloud': { capabilities: ['completion', 'tools'], size: '120B' },
};

const EMBEDDER = { capabilities: ['embedding'], size: '308M', family: 'gemma3' };

export const isReviewIn = ({ messages }) => String(messages?.at(-1)?.content).startsWith('Your reply was:');

/** For the two files on which an undecided model is tested. One that `isTooWeak` gives them its usual odds. */
const TEST_WEIGHTS = { 'File: repairs.txt': 2, 'File: cake.txt': -4 };

const SIDE_REPLIES = {
  quote: () => ({ quote: 'A line.', they_hold_it: true }),
  facts_needed: ({ files }) => ({ facts_needed: [], files: files.items.enum.slice(0, 1) }),
  changes: () => ({ changes: ['Change it.'] }),
  folder: ({ folder }) => ({ folder: folder.enum[0] }),
  working: () => 'It follows.',
  scope: () => ({ wants: 'change or remove the entries that it names' }),
  also_edits: () => ({ also_edits: false }),
  also_moves: () => ({ also_moves: true }),
  current: ({ current }) => ({ current: current.enum[0], needed: 'both' }),
  which_are: () => ({ what: 'them', which_are: 'whole folder or file type' }),
  information: (_, { said }) => ({ what: 'it', which_is: said.includes('"do":["answer"]') ? 'information' : 'change' }),
  'unchanged file': () => ({ what: 'it', which_is: 'new text' }),
  entry: () => ({ what: 'it', which_is: 'document' }),
  'to be looked up': () => ({ what: 'it', which_is: 'to be looked up' }),
  called: ({ called }) => ({ called: called.enum[0], fits: 'both', number: 'singular' }),
  this_is: () => ({ this_is: 'a paper' }),
  asking: (_, { said }) => (/"about":"[^"]*\?"/.test(said) ? 'Question' : 'Instruction'),
  needs: () => 'write',
  summary: () => '- A note.',
  asks_for: () => ({ asks_for: 'other work', facts: [] }),
  alters: () => 'edit',
  number: () => 'singular',
  duplicate: () => ({ what: 'it', which_is: 'moved file' }),
  goes: () => ({ what: 'them', goes: 'by file type or date' }),
  filled_with: () => ({ what: 'it', filled_with: 'nothing yet' }),
  it_says: (_, { said }) => ({ it_says: 'nothing', new_name: JSON.parse(said).steps[0].name }),
  renames: () => ({ renames: true }),
  names_a_folder: () => ({ names_a_folder: true }),
  file_type: () => ({ file_type: 'none', name: 'New' }),
  gist: () => 'It is a paper.',
  meanings: (fields) => Object.fromEntries(Object.keys(fields).map((field) => [field, 'as it says'])),
  saves: () => 'Compose',
  side: () => ({ side: 'money going out' }),
  'one or two documents': () => ({ what: 'it', which_is: 'one or two documents' }),
  'nothing inside the files': () => ({ what: 'it', which_is: 'nothing inside the files' }),
  'one fact': () => ({ what: 'it', which_is: 'one fact' }),
  language: () => ({ language: 'English' }),
};

function sideOf({ format, messages }) {
  const last = String(messages?.at(-1)?.content);
  if (last.endsWith('a question or an instruction?')) return 'asking';
  if (last.endsWith('compose a new text?')) return 'saves';
  if (last.endsWith('to whom and when.')) return 'gist';
  if (last.includes('What does each hold?')) return 'meanings';
  if (last.startsWith('A part of a chat:')) return 'summary';
  if (last.endsWith('edit or rename?')) return 'alters';
  if (last.endsWith('write or move?')) return 'needs';
  if (!format && last.endsWith('singular or plural?')) return 'number';
  if (!format) return last.includes('step by step') ? 'working' : undefined;
  const keys = Object.keys(format.properties ?? {}).filter((key) => key !== 'what');
  if (keys[0] === 'wants') return 'scope';
  // Several questions share this key, and go by one of their labels.
  if (keys[0] === 'which_is') return format.properties.which_is.enum.find((label) => label in SIDE_REPLIES);
  return keys[0] in SIDE_REPLIES && !keys.includes('group_by') ? keys[0] : undefined;
}

export const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] });

/**
 * Ollama's API on loopback. Each chat request takes the next of `replies`: text, a function of the request, or
 * { text, rest, thinking, calls, status, error, wait, hang, die, noDone, doneReason, promptTokens }.
 * A request to review an answer is kept in `reviews`, and says yes to the question that is next in `verdicts`.
 * Guided mode's requests on the side are kept in `pickings`. Each gets the next of `picks[its kind]`, or a plain reply.
 * A request for likelihoods is kept in `weighings`. It gets the odds that `weightOf` gives its last part, or none.
 */
export async function scriptedOllama({ replies = [], models = MODELS, port = 0, key } = {}) {
  const state = {
    replies,
    models: { ...models },
    requests: [],
    headStarts: [],
    reviews: [],
    verdicts: [],
    pickings: [],
    picks: {},
    said: '',
    weighings: [],
    weightOf: undefined,
    isTooWeak: false,
    paths: [],
    aborted: 0,
    loaded: [],
    pull: [],
    host: '',
    close,
  };
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const body = text ? JSON.parse(text) : {};
    const json = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    const line = (value) => response.write(`${JSON.stringify(value)}\n`);
    const details = ({ size, family = 'llama' }) => ({ family, parameter_size: size });
    state.paths.push(request.url);
    if (key && request.headers.authorization !== `Bearer ${key}`)
      return json({ error: `unauthorized: ${request.headers.authorization}` }, 401);
    if (request.url === '/api/tags')
      return json({
        models: Object.entries(state.models).map(([name, model]) => ({ name, size: 4e9, details: details(model) })),
      });
    if (request.url === '/api/ps') return json({ models: state.loaded });
    if (request.url === '/api/pull') {
      for (const step of state.pull) {
        if (step.hang) return void response.on('close', () => state.aborted++);
        line(step);
      }
      if (state.pull.at(-1)?.status === 'success')
        state.models[body.model ?? body.name] = /embed/.test(body.model ?? body.name) ? EMBEDDER : MODELS['native:8b'];
      return response.end();
    }
    body.model ??= body.name;
    const model = state.models[body.model];
    if (!model) return json({ error: `model '${body.model}' not found` }, 404);
    if (request.url === '/api/embed') return json({ error: 'the script has no vectors' }, 500);
    if (request.url === '/api/delete') return json(delete state.models[body.model]);
    if (request.url === '/api/generate' && body.keep_alive === 0) {
      setTimeout(() => (state.loaded = state.loaded.filter(({ name }) => name !== body.model)), 150);
      return json({ done: true, done_reason: 'unload' });
    }
    if (request.url === '/api/show') {
      return json({
        capabilities: model.capabilities,
        details: details(model),
        model_info: { 'general.architecture': 'x', 'x.context_length': model.context ?? 8192, ...model.fields },
      });
    }
    if (body.tools && !model.capabilities.includes('tools'))
      return json({ error: `${body.model} does not support tools` }, 400);
    if (body.think && !model.capabilities.includes('thinking'))
      return json({ error: `"${body.model}" does not support thinking` }, 400);
    if (body.logprobs) {
      const thing = body.messages.at(-1).content.split('no if not.\n').at(-1);
      state.weighings.push(thing);
      const tested = !state.isTooWeak && TEST_WEIGHTS[thing.split('\n')[0]];
      const rivals = state.weightOf && [
        { token: 'No', logprob: -3 },
        { token: 'Yes', logprob: (tested || state.weightOf(thing)) - 3 },
      ];
      const logprobs = rivals && [{ token: 'No', top_logprobs: rivals }];
      return json({ message: { role: 'assistant', content: 'No' }, logprobs, done: true });
    }
    const isHeadStart = body.options.num_predict === 1;
    const isReview = isReviewIn(body);
    const side = sideOf(body);
    state[isHeadStart ? 'headStarts' : isReview ? 'reviews' : side ? 'pickings' : 'requests'].push(body);
    let reply = isHeadStart ? '.' : isReview ? JSON.stringify({ [state.verdicts.shift()]: true }) : null;
    if (side) {
      const picked = state.picks[side]?.shift() ?? SIDE_REPLIES[side](body.format?.properties, state);
      reply = typeof picked === 'string' ? picked : JSON.stringify(picked);
    }
    reply ??= state.replies.shift() ?? { status: 500, error: 'the script has no more replies' };
    if (typeof reply === 'function') reply = reply(body);
    if (typeof reply === 'string') reply = { text: reply };
    if (!side) state.said = reply.text ?? '';
    response.on('close', () => response.writableEnded || state.aborted++);
    if (reply.wait) await (reply.wait.then ? reply.wait : delay(reply.wait));
    if (reply.status) return json({ error: reply.error }, reply.status);
    const say = (message, more) =>
      line({ message: { role: 'assistant', content: '', ...message }, done: false, ...more });
    if (reply.thinking) say({ thinking: reply.thinking });
    for (const content of reply.text?.match(/[^]{1,7}/gu) ?? []) say({ content });
    if (reply.rest) say({ content: await reply.rest });
    if (reply.calls) say({ tool_calls: reply.calls.map((fn) => ({ id: 'call_x', function: fn })) });
    if (reply.hang) return;
    if (reply.die) return void setTimeout(() => response.destroy(), 50);
    if (reply.error) line({ error: reply.error });
    else if (!reply.noDone)
      line({
        message: { role: 'assistant', content: '' },
        done: true,
        done_reason: reply.doneReason ?? 'stop',
        prompt_eval_count: reply.promptTokens,
        eval_count: 5,
        eval_duration: 250e6,
      });
    response.end();
  });
  function close() {
    server.closeAllConnections();
    server.close();
  }
  // It shares a thread with its client. After a long pause of both, it would close the connection that is being reused.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, '127.0.0.1'), 'listening');
  state.host = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(close);
  return state;
}

/** What a model in guided mode writes first. */
export const plan = (about, steps = ['answer'], files = [], more = {}) =>
  JSON.stringify({ about, changes_something: steps[0] !== 'answer', do: steps, files, language: 'English', ...more });

/** A form whose keys are the plan's sentences, filled with these values in turn. */
export const perStep =
  (...values) =>
  ({ format }) =>
    JSON.stringify(Object.fromEntries(Object.keys(format.properties).map((key, at) => [key, values[at]])));
