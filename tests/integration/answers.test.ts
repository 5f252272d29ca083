/** Plans, citations, attachments and a chat's own options, in each tool mode. */
import { describe, expect, test } from 'vitest';
import { undo } from '../../electron/changes/undo';
import { citationsOf } from '../../src/shared/citations';
import { pdfOf, xlsxOf } from '../support/documents';
import { call, perStep, plan } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';
import { namesIn, NOTES, SIXTY, treeOf } from '../support/world';

const MODELS = { native: 'native:8b', prompt: 'plain:4b', guided: 'tiny:1b' };
const CHAT = plan('Answer it.');
const moving = (file, to) => [plan('Move them.', ['move']), JSON.stringify({ files: [{ file, to }] })];
const DOCUMENTS = {
  'scan7.pdf': pdfOf(['Lease for Alder Street, capital works included.', 'The monthly rent is 1,180 euros.']),
  'blank.pdf': pdfOf(['']),
  'costs.xlsx': xlsxOf({
    Cover: [['Prepared in spring']],
    Spending: [
      ['Date', 'Category', 'Amount'],
      [new Date('2024-03-02'), 'Food', 100],
      [new Date('2025-03-02'), 'Food', 0.1],
      [new Date('2025-03-09'), 'Food', 0.2],
      [new Date('2025-03-09'), 'Fuel', 50],
    ],
  }),
};
const attachment = (name, text, more) => ({ type: 'attachment', name, text, ...more });

describe.each(Object.entries(MODELS))('in %s mode', (mode, model) => {
  const guided = mode === 'guided';
  const calling = (...steps) => {
    const calls = steps.flatMap((step) => step.calls);
    return mode === 'native'
      ? { calls }
      : calls.map((one) => JSON.stringify({ tool: one.name, arguments: one.arguments })).join('\n');
  };
  const answering = (text) => (guided ? [CHAT, text] : [text]);

  test('sixty files are moved with one approval, and one undo of the turn puts them back', async () => {
    const moves = Object.keys(SIXTY).map((source) => call('move_file', { source, destination: `All/${source}` }));
    const replies = guided
      ? moving('*', 'All/')
      : [calling(call('create_directory', { path: 'All' }), ...moves), 'Done.'];
    const chat = await startChat({ model, files: SIXTY, replies });
    const before = treeOf(chat.folder);
    const { calls, reason } = await chat.ask('Move all my files into All', { turnId: 'turn' });
    expect([reason, calls.map(({ label }) => label[1])]).toEqual(['answered', ['Moved 60 files into All']]);
    expect(chat.asked.map(({ status }) => status.preview.steps.length)).toEqual([60]);
    expect(namesIn(chat.folder).filter((name) => name.startsWith('All/'))).toHaveLength(61);
    await undo(chat.services.checkpoints, { turnId: 'turn' }, false);
    expect(treeOf(chat.folder)).toEqual(before);
  });

  test('an answer cites the page or sheet that holds it, and one from elsewhere cites nothing', async () => {
    const search = (query) => (guided ? plan(query) : calling(call('search_documents', { query })));
    const sql = "SELECT sum(Amount) FROM costs WHERE Category = 'Food' AND Date >= '2025-03-01'";
    const sum = guided
      ? [plan('Food in March?', ['calculate'], ['costs.xlsx']), perStep(sql)]
      : [calling(call('query_tables', { paths: ['costs.xlsx'], sql }))];
    const replies = [
      ...[search('rent lease'), 'It is 1,180 euros a month.'],
      ...[search('capital'), 'The capital of France is Paris.'],
      ...[...sum, 'You spent 0.3 on food.'],
    ];
    const chat = await startChat({ model, files: DOCUMENTS, replies });
    expect((await chat.ask('What is my rent?')).text).toBe('It is 1,180 euros a month.\n\nSource: scan7.pdf, page 2');
    expect(promptOf(chat.ollama.requests[1])).toContain('The monthly rent is 1,180');
    chat.ollama.verdicts = ['topic_is_general_knowledge'];
    expect((await chat.ask('What is the capital of France?')).text).toBe('The capital of France is Paris.');
    const { text, reply } = await chat.ask('How much did I spend on food in March?');
    expect(text).toMatch(/ 0\.3 [^]*Query: SELECT[^]*costs.xlsx, sheet Spending/);
    expect(citationsOf(reply)).toMatchObject([{ file: 'costs.xlsx', sheet: 'Spending' }]);
  });

  test('an attachment goes in whole if it fits, and otherwise as the passages for each question', async () => {
    const filler = (from) => Array.from({ length: 1500 }, (_, n) => `Paragraph ${from + n} is about nothing much.`);
    const long = [
      ...filler(0),
      'The boiler code is 7731.',
      ...filler(1500),
      'The ferry leaves at dawn.',
      ...filler(3000),
    ];
    const short = filler(9000).slice(0, 100).join('\n');
    const chat = await startChat({ model, files: NOTES, replies: [...answering('7731.'), ...answering('At dawn.')] });
    const attachments = [attachment('long.txt', long.join('\n')), attachment('short.txt', short)];
    const { notices } = await chat.ask('What is the boiler code?', { attachments });
    const first = promptOf(chat.ollama.requests.at(-1));
    const { reason } = await chat.ask('When does the ferry leave?');
    const second = promptOf(chat.ollama.requests.at(-1));
    const holds = (prompt) => [short, 'code is 7731', 'leaves at dawn'].map((text) => prompt.includes(text));
    expect([reason, holds(first), holds(second)]).toEqual(['answered', [true, true, false], [true, false, true]]);
    expect(notices).toMatch(/^long.txt is too long[^\n]*$/);
  });

  test('an image reaches a model with vision, and for another the cause is named at once, each time', async () => {
    const chat = await startChat({ model, files: NOTES, replies: [...answering('A.'), ...answering('B.')] });
    const sees = model === 'plain:4b';
    for (const name of ['a.png', 'b.png']) {
      const { events } = await chat.ask('What is this?', { attachments: [attachment(name, '', { images: ['aGk='] })] });
      expect(events[0].text?.includes(`${model} can't see images`) ?? false).toBe(!sees);
    }
    const request = chat.ollama.requests.at(-1);
    expect([request.messages.at(-1).images, promptOf(request).includes("can't see")]).toEqual(
      sees ? [['aGk='], false] : [undefined, true],
    );
  });

  test("a chat's own options reach the request for the answer", async () => {
    const chat = await startChat({ model, files: NOTES, replies: answering('Arr.') });
    const options = { systemPrompt: 'Talk like a pirate.', temperature: 0.9, topK: 7, topP: 0.5, maxTokens: 99 };
    await chat.ask('Hello', { options });
    const { messages, options: sent } = chat.ollama.requests.at(-1);
    expect(sent).toMatchObject({ temperature: 0.9, top_k: 7, top_p: 0.5, num_predict: 99 });
    expect([messages[0].content, chat.ollama.requests[0].options.temperature]).toEqual([
      expect.stringContaining('Talk like a pirate.'),
      guided ? 0 : 0.9,
    ]);
  });
});

test('moves that depend on each other, or on a call between them, are not joined', async () => {
  const move = (source, destination) => call('move_file', { source, destination }).calls;
  const chat = await startChat({
    files: { a: 'A', b: 'B', c: 'C', d: 'D' },
    replies: [
      { calls: [...move('a', 'x'), ...move('b', 'a'), ...move('x', 'b')] },
      { calls: [...move('c', 'e'), ...call('read_text_file', { path: 'e' }).calls, ...move('d', 'f')] },
      { calls: ['e', 'f'].flatMap((path) => call('delete_files', { paths: [path] }).calls) },
      'Done.',
    ],
  });
  const { calls } = await chat.ask('Go');
  expect(calls.map(({ name, status }) => `${name} ${status.state}`)).toEqual(
    [...Array(4).fill('move_file'), 'read_text_file', 'move_file', 'delete_files'].map((name) => `${name} done`),
  );
  expect(treeOf(chat.folder)).toEqual({ a: expect.stringMatching(/B$/), b: expect.stringMatching(/A$/) });
});

test('the steps that the user unticks stay, and guided mode says so', async () => {
  const chat = await startChat({
    model: 'tiny:1b',
    files: SIXTY,
    replies: moving('*.pdf', 'Bills'),
    approve: () => ({ choice: 'once', skip: [0, 1] }),
  });
  expect((await chat.ask('Put the PDFs in Bills')).text).toContain(
    'Moved 8 files into Bills. 2 files stayed, as chosen in the approval.',
  );
});

test('in guided mode the model is told that a PDF is empty', async () => {
  const replies = [plan('What does it say?', ['answer'], ['blank.pdf']), 'It is empty.'];
  const chat = await startChat({ model: 'tiny:1b', files: DOCUMENTS, replies });
  await chat.ask('What does blank.pdf say?');
  expect(chat.ollama.requests[1].messages.map(({ content }) => content).join('\n')).toMatch(/blank.pdf is empty/);
});

test('a decision that a small model writes after its answer is not shown, and other braces are', async () => {
  const chat = await startChat({
    model: 'tiny:1b',
    files: NOTES,
    replies: [CHAT, 'Use {a} or {"b":1}.\n{"do":"read","file":"notes.txt"}'],
  });
  expect((await chat.ask('Hello')).text).toBe('Use {a} or {"b":1}.');
});
