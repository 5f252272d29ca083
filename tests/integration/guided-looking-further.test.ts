/** What guided mode does when the files that it picked first are not all that matter. */
import { expect, test } from 'vitest';
import { favouring, json, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';

const seen = (request) => request.messages.map(({ content }) => content).join('\n');

test('a new text with a made-up price is written again with the file that fits its sentence', async () => {
  const files = { 'ask.txt': 'May I visit?\n', 'fees.txt': 'Museum entry: £12\n', 'jam.txt': 'Plums: £40\n' };
  const replies = [
    plan('Reply.', ['create file'], ['ask.txt']),
    ...writing('reply.txt', 'Museum entry is £40.'),
    'Museum entry is £12.',
  ];
  const { changed, requests } = await run('ask.txt → reply.txt', replies, { files, weightOf: favouring('Museum') });
  expect(changed).toEqual({ 'reply.txt': 'Museum entry is £12.\n' });
  expect(seen(requests.at(-1))).toContain('Museum entry: £12');
  expect(seen(requests.at(-1))).not.toContain('Plums');
});

test('where every file weighs little, the best match of the search is read', async () => {
  const files = { 'hall.txt': 'The hearing loop covers row B.\n', 'keys.txt': 'The row of keys is by the door.\n' };
  const replies = [plan('Which row has the hearing loop?', ['answer'], []), 'Row B.'];
  const weightOf = (thing) => (thing.includes('keys') ? -4 : -9);
  const { requests } = await run('hearing loop row?', replies, { files, weightOf });
  expect(seen(requests.at(-1))).toContain('covers row B');
});

test.each([
  ['bin the draft', {}],
  ['bin the spring draft', { 'spring/draft.txt': null }],
])('%j, with a draft in each of two folders, changes %j', async (message, expected) => {
  const files = { 'spring/draft.txt': 'Tulips\n', 'winter/draft.txt': 'Snow\n', 'list.txt': 'Eggs\n' };
  const replies = [
    plan('Delete the draft.', ['delete file'], ['spring/draft.txt']),
    json({ about: 'That one.', keep: [], remove: ['spring/draft.txt'] }),
  ];
  const picks = { which_are: [{ what: 'the draft', which_are: 'a single file' }] };
  const weightOf = (thing) => (thing.includes('Tulips') ? 2 : thing.includes('Snow') ? 1 : -4);
  expect((await run(message, replies, { files, picks, weightOf })).changed).toEqual(expected);
});

test('a kind of file that the model is undecided about moves with those that it is nearer to', async () => {
  const files = { 'a.txt': 'Bill for gas\n', 'b.txt': 'Bill for water\n', 'c.txt': 'Bill Ott, passport\n' };
  const steps = Object.keys(files).map((file) => ({ called: 'the bills', file, folder: 'Bills', name: file }));
  const odds = { gas: 2.5, water: -0.5, passport: -6 };
  const picks = {
    which_are: [{ what: 'them', which_are: 'certain files' }],
    this_is: Object.keys(odds).map((kind) => ({ this_is: `a ${kind}` })),
  };
  const weightOf = (thing) => odds[/A file is a (\w+)/.exec(thing)?.[1]] ?? 2;
  const replies = [plan('Move the bills.', ['move'], Object.keys(files)), json({ steps })];
  const { changed } = await run('file the bills', replies, { files, picks, weightOf });
  expect(Object.keys(changed).filter((path) => /^Bills\/./.test(path))).toEqual(['Bills/a.txt', 'Bills/b.txt']);
});

test('a query that takes a column from a second table runs with that one joined', async () => {
  const files = { 'loans.csv': 'who,back\nAna,yes\nBo,no\n', 'people.csv': 'name,phone\nAna,111\nBo,222\n' };
  const replies = [
    plan('Whom do I ring?', ['calculate'], Object.keys(files)),
    perStep("SELECT phone FROM loans WHERE back = 'no'"),
    'Ring 222.',
  ];
  const { requests } = await run('請處理', replies, { files });
  expect(seen(requests.at(-1))).toMatch(/LEFT JOIN "people".*\nphone\n222/);
});

test('a long text of its own, which the model said was given in the message, is written again from the files', async () => {
  const files = { 'mail.txt': 'From Orla: is the gate locked?\n' };
  const madeUp =
    'Thank you kindly for writing. Everyone here keeps well, our garden looks lovely, and we hope that your new job goes nicely.';
  const replies = [plan('Reply to Orla.', ['create file'], []), ...writing('reply.txt', madeUp), 'The gate is locked.'];
  const picks = { 'to be looked up': [{ what: 'a reply', which_is: 'given in the message' }] };
  const { changed, requests } = await run('Orla → reply.txt', replies, { files, picks });
  expect(changed).toEqual({ 'reply.txt': 'The gate is locked.\n' });
  expect(seen(requests.at(-1))).toContain('is the gate locked?');
});

test('a plan that only answers writes the new file that the message names', async () => {
  const files = { 'ask.txt': 'May I visit?\n' };
  const replies = [plan('Answer the letter.', ['answer'], ['ask.txt']), ...writing('reply.txt', 'Do come.')];
  const picks = { information: [{ what: 'a reply', which_is: 'change' }] };
  expect((await run('ask.txt → reply.txt', replies, { files, picks })).changed).toEqual({ 'reply.txt': 'Do come.\n' });
});

test('where every file weighs little, a table that weighs less still gets no query', async () => {
  const files = { 'rules.txt': 'Pitch refunds: ask Oda.\n', 'takings.csv': 'day,pitch\nMon,32\n' };
  const replies = [plan('Who refunds the pitch?', ['calculate'], ['takings.csv']), 'Ask Oda.'];
  const weightOf = (thing) => (thing.includes('Oda') ? -5 : -9);
  const { calls } = await run('pitch refunds?', replies, { files, weightOf });
  expect(calls.map(({ arguments: { path } }) => path)).toEqual(['rules.txt']);
});

test("a copy of a withdrawn draft's stand-in is not shown as the answer", async () => {
  const replies = [plan('What was the weather?', ['answer'], ['diary.txt']), 'I have to look further.'];
  expect((await run('diary.txt?', replies)).text).toBe('I could not find that in your files.');
});
