import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from './reply';

async function read(text, size = Infinity) {
  const bytes = Buffer.from(text);
  const pieces = [];
  for (let at = 0; at < bytes.length; at += size) pieces.push(bytes.subarray(at, at + size));
  const reply = readReply({ body: pieces });
  const chunks = [];
  for (let next; ; chunks.push(next.value)) if ((next = await reply.next()).done) return { chunks, ...next.value };
}

const stream = (choices, newline = '\n') =>
  choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}${newline}${newline}`).join('');

/** How servers label the `n`th piece of call `i`. */
const HABITS = {
  openai: (i, n, name) => ({ index: i, ...(n === 0 && { id: `c${i}`, name }) }),
  'no index': (i, n, name) => (n === 0 ? { id: `c${i}`, name } : {}),
  'no id': (i, n, name) => ({ index: i, ...(n === 0 && { name }) }),
  neither: (i, n, name) => (n === 0 ? { name } : {}),
  'always 0': (i, n, name) => ({ index: 0, ...(n === 0 && { id: `c${i}`, name }) }),
  'always 0, no id': (i, n, name) => ({ index: 0, ...(n === 0 && { name }) }),
  repeats: (i, n, name) => ({ index: i, id: `c${i}`, name }),
  nulls: (i, n, name) => ({ index: i, id: n === 0 ? `c${i}` : '', name: n === 0 ? name : null }),
  'a new id each time': (i, n, name) => ({ index: i, id: `c${i}-${n}`, ...(n === 0 && { name }) }),
};

test('text and calls come out the same, however they are labelled and the bytes are split', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const calls = fc.array(fc.record({ name: fc.constantFrom('read', 'write'), values: fc.record({ text }) }), {
    maxLength: 3,
  });
  const shape = fc.record({
    habit: fc.constantFrom(...Object.keys(HABITS)),
    piece: fc.integer({ min: 1, max: 30 }),
    size: fc.integer({ min: 1, max: 200 }),
    newline: fc.constantFrom('\n', '\r\n'),
    opensEmpty: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(text, calls, shape, async (content, made, { habit, piece, size, newline, opensEmpty }) => {
      const deltas = made.flatMap(({ name: tool, values }, i) =>
        [...(opensEmpty ? [''] : []), ...JSON.stringify(values).match(new RegExp(`[^]{1,${piece}}`, 'g'))].map(
          (part, n) => {
            const { name, ...label } = HABITS[habit](i, n, tool);
            return { delta: { tool_calls: [{ ...label, function: { name, arguments: part } }] } };
          },
        ),
      );
      const events = stream([{ delta: { content } }, ...deltas, { finish_reason: 'stop' }], newline);
      const reply = await read(`: ping${newline}${events}`, size);
      expect(reply.chunks.map((chunk) => chunk.text).join('')).toBe(content);
      expect(reply.calls.map((call) => ({ name: call.name, values: JSON.parse(call.text) }))).toEqual(made);
    }),
    { seed: 8, numRuns: 400 },
  );
});

test('pieces of two calls may alternate', async () => {
  const piece = (index, name, part) => ({ delta: { tool_calls: [{ index, function: { name, arguments: part } }] } });
  const { calls } = await read(
    `${stream([piece(0, 'a', '{"x"'), piece(1, 'b', '{'), piece(0, '', ':1}'), piece(1, '', '}')])}data: [DONE]`,
  );
  expect(calls).toMatchObject([
    { name: 'a', text: '{"x":1}' },
    { name: 'b', text: '{}' },
  ]);
});

test('a call that the length limit cut is dropped, and one before it is kept', async () => {
  const tool_calls = ['{}', '{"path":"a"'].map((part, index) => ({ index, function: { name: 'a', arguments: part } }));
  expect(await read(stream([{ delta: { tool_calls }, finish_reason: 'length' }]))).toMatchObject({
    calls: [{ text: '{}' }],
    end: { cutOff: true },
  });
});

test('a reply that is not streamed is read too', async () => {
  const message = { reasoning: 'Hm', content: 'Hi', tool_calls: [{ function: { name: 'a', arguments: { x: 1 } } }] };
  expect(await read(JSON.stringify({ choices: [{ message }] }, null, 2), 9)).toMatchObject({
    chunks: [
      { type: 'thinking', text: 'Hm' },
      { type: 'text', text: 'Hi' },
    ],
    calls: [{ name: 'a', text: '{"x":1}' }],
    end: { replyMs: undefined },
  });
});

test('the likelihood of a token whose text was held back comes with the next text', async () => {
  const token = (text, content) => ({
    delta: { content },
    logprobs: { content: [{ token: text, top_logprobs: [{ token: text, logprob: 0 }] }] },
  });
  const { chunks } = await read(stream([token('a', null), token('b', 'ab')]));
  expect(chunks).toEqual([
    {
      type: 'text',
      text: 'ab',
      likelihoods: ['a', 'b'].map((text) => ({ token: text, rivals: [{ token: text, probability: 1 }] })),
    },
  ]);
});
