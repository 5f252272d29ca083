/** Guided mode's second opinions on a plan, and its questions to the user. */
import { expect, test } from 'vitest';
import { favouring, json, lastSaid, moving, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';

const told = () => ({ information: [{ what: 'it', which_is: 'information' }] });

test.each([
  ['an edit', plan('Is it 30?', ['edit'], ['server.yaml'])],
  ['a new file without a name', plan('Give the timeout.', ['create file'], ['server.yaml'])],
])('a question that was planned as %s is only answered', async (_, planned) => {
  const { changed, text } = await run('請處理', [planned, 'It is 10.'], { picks: told() });
  expect([changed, text]).toEqual([{}, 'It is 10.']);
});

test('a calculation that has no table becomes no change, unless one is wanted', async () => {
  const planned = json({ ...JSON.parse(plan('Double it.', ['calculate'], ['server.yaml'])), changes_something: true });
  const asked = await run('請處理', [planned, 'It would be 20.'], { picks: told() });
  expect([asked.changed, asked.text]).toEqual([{}, 'It would be 20.']);
  const editing = [plan('Double it.', ['edit'], ['server.yaml']), perStep([{ replace: '10', with: '20' }])];
  expect((await run('請處理', [planned, ...editing])).changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 20\n' });
});

test.each(['delete file', 'move', 'rename', 'create file'])(
  '"%s" becomes an edit if an entry is meant',
  async (action) => {
    const files = { 'guests.txt': 'Ana\nBo\n' };
    const replies = [plan('Take Bo out.', [action], ['guests.txt']), perStep([{ delete: 'Bo' }])];
    const { changed } = await run('請處理', replies, {
      files,
      picks: { entry: [{ what: 'Bo', which_is: 'entry' }] },
    });
    expect(changed).toEqual({ 'guests.txt': 'Ana\n' });
  },
);

const CLASS = 'name,paid\nSam Lee,no\nIda Fox,no\nSam Roy,no\nBo Wu,no\n';

test.each([
  ['sam paid up', [], 'Several lines fit: Sam Lee,no; Sam Roy,no. Which do you mean?'],
  ['the first sam paid up', [{ called: 'the first sam', fits: 'only one', number: 'singular' }], 'Edited'],
  ['sam lee paid up', [], 'Edited'],
])('with two rows for a Sam, "%s"', async (message, called, reply) => {
  const replies = [plan('Mark Sam.', ['edit'], ['a.csv']), perStep([{ change: 'Sam Lee,no', to: 'Sam Lee,yes' }])];
  const options = { files: { 'a.csv': CLASS }, weightOf: favouring('Sam'), picks: { called } };
  const { text, changed } = await run(message, replies, options);
  expect(text).toContain(reply);
  expect(changed).toEqual(reply === 'Edited' ? { 'a.csv': CLASS.replace('Lee,no', 'Lee,yes') } : {});
});

test.each([
  ['roy is on 555 now', 'roy_b.md', false],
  ['ann roy is on 555 now', 'roy_b.md', true],
  ['roy is on 555 now', 'roy_a (old).md', true],
])('"%s", beside %s, is clear: %s', async (message, other, isClear) => {
  const files = { 'roy_a.md': 'Ann Roy\nPhone: 111\n', [other]: 'Ben Roy\nPhone: 222\n' };
  const replies = [plan('Set the number.', ['edit'], ['roy_a.md'])];
  if (isClear) replies.push(perStep([{ replace: '111', with: '555' }]));
  const { text, changed } = await run(message, replies, { files, weightOf: favouring('Roy') });
  expect(changed).toEqual(isClear ? { 'roy_a.md': 'Ann Roy\nPhone: 555\n' } : {});
  expect(text).toContain(isClear ? 'Edited' : 'Several files fit: roy_a.md, roy_b.md.');
});

test.each([
  ['Bo Wu,yes', [perStep([{ change: 'Bo Wu,no', to: 'Bo Wu,yes' }])], CLASS.replace('Wu,no', 'Wu,yes')],
  ['Cy Ng,yes', [], `${CLASS}Cy Ng,yes\n`],
])('the new row %s is asked for again if its name has a row', async (add, more, text) => {
  const replies = [plan('Note it.', ['edit'], ['a.csv']), perStep([{ add, below: '(end)' }]), ...more];
  const picks = { scope: [{ wants: 'add a new entry' }] };
  expect((await run('請處理', replies, { files: { 'a.csv': CLASS }, picks })).changed).toEqual({ 'a.csv': text });
});

test('news that was planned as an answer is noted in its file', async () => {
  const replies = [plan('Bo has paid.', ['answer'], ['a.csv']), perStep([{ change: 'Bo Wu,no', to: 'Bo Wu,yes' }])];
  const picks = { information: [{ what: 'Bo marked', which_is: 'change' }] };
  const { changed } = await run('請處理', replies, { files: { 'a.csv': CLASS }, picks });
  expect(changed).toEqual({ 'a.csv': CLASS.replace('Wu,no', 'Wu,yes') });
});

test('a message that seems to add may change the row of someone whom it names', async () => {
  const replies = [plan('Ida paid.', ['edit'], ['a.csv']), perStep([{ change: 'Ida Fox,no', to: 'Ida Fox,yes' }])];
  const picks = { scope: [{ wants: 'add a new entry' }] };
  const { changed } = await run('ida paid', replies, { files: { 'a.csv': CLASS }, picks });
  expect(changed).toEqual({ 'a.csv': CLASS.replace('Fox,no', 'Fox,yes') });
});

test.each([
  ['singular', 'both', {}],
  ['singular', 'only one', {}],
  ['plural', 'both', { 'a.csv': CLASS.replace('Lee,no', 'Lee,yes').replace('Roy,no', 'Roy,yes') }],
])('both rows for a Sam change only for words in the plural: %s, fitting %s', async (number, fits, expected) => {
  const form = perStep(['Lee', 'Roy'].map((name) => ({ change: `Sam ${name},no`, to: `Sam ${name},yes` })));
  const picks = { called: [{ called: 'sam', fits, number }] };
  const options = { files: { 'a.csv': CLASS }, weightOf: favouring('Sam'), picks };
  expect((await run('sam paid', [plan('Mark Sam.', ['edit'], ['a.csv']), form], options)).changed).toEqual(expected);
});

test('a question whose calculation has no table is never planned again as a change', async () => {
  const planned = plan('How much more is it?', ['calculate'], ['server.yaml']);
  const picks = { information: [{ what: 'the amount', which_is: 'change' }] };
  const { changed, text } = await run('請處理', [planned, 'It is 10 more.'], { picks });
  expect([changed, text]).toEqual([{}, 'It is 10 more.']);
});

test('a file of settings gets no line that is no setting, and its values can change although the message seems to add', async () => {
  const replies = [
    plan('Start earlier.', ['edit'], ['a.ini']),
    perStep([{ add: '5:45, tomatoes', below: '(end)' }]),
    perStep([{ change: 'start = 6:30', to: 'start = 5:45' }]),
  ];
  const options = { files: { 'a.ini': '[bed]\nstart = 6:30\n' }, picks: { scope: [{ wants: 'add a new entry' }] } };
  expect((await run('請處理', replies, options)).changed).toEqual({ 'a.ini': '[bed]\nstart = 5:45\n' });
});

const PLOTS = 'plot,tenant,phone\n1,Ida Fox,11\n2,Sam Lee,12\n3,Bo Wu,13\n4,Sam Roy,14\n';
const LONG = PLOTS + Array.from({ length: 40 }, (_, at) => `${at + 5},Tenant n${at},${at}\n`).join('');

test.each([
  ['no row stands out', PLOTS, []],
  ['the rows are too many to weigh', LONG, []],
  [
    'the row comes as part of the header',
    PLOTS,
    [{ change: 'plot,tenant,phone', to: 'plot,tenant,phone\n2,Sam Lee,99' }],
  ],
])('two Sams are noticed where %s', async (_, table, first) => {
  const forms = [...first, { change: '2,Sam Lee,12', to: '2,Sam Lee,99' }].map((one) => perStep([one]));
  const options = { files: { 'a.csv': table }, weightOf: () => 0 };
  const { text, changed } = await run(
    'sam is on 99',
    [plan('Set the number.', ['edit'], ['a.csv']), ...forms],
    options,
  );
  expect([text, changed]).toEqual(['Several lines fit: 2,Sam Lee,12; 4,Sam Roy,14. Which do you mean?', {}]);
});

test('a line that several sections have is changed in one, where none stands out', async () => {
  const replies = [plan('Stop it.', ['edit'], ['a.ini']), perStep([{ change: '4: on = yes', to: 'on = no' }])];
  const { changed } = await run('stop the roses', replies, {
    files: { 'a.ini': '[beans]\non = yes\n[roses]\non = yes\n' },
  });
  expect(changed).toEqual({ 'a.ini': '[beans]\non = yes\n[roses]\non = no\n' });
});

test('a title without a mark takes no entry out of view', async () => {
  const weights = { Lent: 1, ladder: 0, barrow: -4 };
  const weightOf = (thing) => Object.entries(weights).find(([word]) => thing.includes(word))?.[1] ?? -6;
  const replies = [plan('Take both off.', ['edit'], ['a.txt']), perStep([{ delete: 'barrow' }, { delete: 'ladder' }])];
  const { changed } = await run('請處理', replies, {
    files: { 'a.txt': 'Lent\nsaw\nbarrow\nladder\nrake\n' },
    weightOf,
  });
  expect(changed).toEqual({ 'a.txt': 'Lent\nsaw\nrake\n' });
});

test('a list that moves nothing goes back once', async () => {
  const replies = [
    plan('Move the diary.', ['move'], ['diary.txt']),
    moving(['work/pay slip.txt', 'work/pay slip.txt']),
    moving(['diary.txt', 'work']),
  ];
  expect((await run('diary.txt into work', replies)).changed).toEqual({
    'diary.txt': null,
    'work/diary.txt': 'It was rainy.\n',
  });
});

test('a new name with spaces is not cut to its last word', async () => {
  const replies = [plan("Write 'note for bo.txt'.", ['create file']), ...writing('bo.txt', 'Hello')];
  const picks = { 'to be looked up': [{ what: 'hello', which_is: 'given in the message' }] };
  expect((await run('say hello, save as note for bo.txt', replies, { picks })).changed).toEqual({
    'note for bo.txt': 'Hello\n',
  });
});

test('a query of the wrong column is run again on the right one, and a sentence that sets the scene gets none', async () => {
  const sum = (column) => perStep(`SELECT sum(n) FROM a WHERE ${column} = 'bean'`);
  const replies = [plan('How many beans?', ['calculate'], ['a.csv']), sum('item'), 'There are 12.'];
  const files = { 'a.csv': 'item,kind,n\nAqua,bean,5\nRed,onion,1\nCobra,bean,7\n' };
  const { text, requests, calls } = await run('time to order. how many beans?', replies, { files });
  expect(Object.keys(requests[1].format.properties)).toEqual(['1. time to order. how many beans?']);
  expect(calls.at(-1).arguments.sql).toBe(`SELECT sum(n) FROM "a" WHERE "kind" = 'bean'`);
  expect(text).toContain('There are 12.');
});

test('an amount never goes into a column of a few words', async () => {
  const form = perStep([{ change: 'Bo Wu,no', to: 'Bo Wu,95' }]);
  const { changed, requests } = await run('請處理', [plan('Raise it.', ['edit'], ['a.csv']), form, form], {
    files: { 'a.csv': CLASS },
  });
  expect([changed, lastSaid(requests.at(-1))]).toEqual([{}, expect.stringContaining('The column "paid" holds words')]);
});

test('several files are not deleted for a message about one, whatever its plan says', async () => {
  const files = { 'a.txt': 'Quote from Ana\n', 'b.txt': 'Quote from Bo\n', 'c.txt': 'Eggs\n' };
  const replies = [
    plan('Delete the quotes.', ['delete file'], ['a.txt']),
    json({ about: 'Both.', keep: [], remove: ['a.txt', 'b.txt'] }),
  ];
  const picks = { which_are: [{ what: 'the quote', which_are: 'a single file' }] };
  const { changed, text } = await run('delete the quote', replies, { files, picks, weightOf: favouring('Quote') });
  expect([changed, text]).toEqual([{}, 'Several files fit: a.txt, b.txt. Which do you mean?']);
});

test.each(['stop_diary.txt', 'Stop-Diary.txt'])(
  'a new name that ends in an old one keeps its space, where the model writes %s',
  async (written) => {
    const replies = [plan('Write it.', ['create file']), ...writing(written, 'Hello')];
    expect((await run('say hello, save as stop diary.txt', replies)).changed).toEqual({ 'stop diary.txt': 'Hello\n' });
  },
);

test('a plan that is all questions changes a file only if they are a request', async () => {
  const planned = plan('Can it be 30?', ['edit'], ['server.yaml']);
  expect((await run('請處理', [planned, 'It is 10.'])).changed).toEqual({});
  const picks = { asking: ['Instruction'] };
  const { changed } = await run('請處理', [planned, perStep([{ replace: '10', with: '30' }])], { picks });
  expect(changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 30\n' });
});

test('a whole file in which the form finds nothing is gone through line by line', async () => {
  const lines = ['Open Daily', 'We guarantee it.', 'Something else entirely'];
  const { changed } = await run('請處理', [plan('Fix the typos.', ['edit'], ['a.txt']), perStep([]), ...lines], {
    files: { 'a.txt': 'Open daily\n\nWe garantee it.\nCash only\n' },
    picks: { scope: [{ wants: 'go through the whole file' }] },
  });
  expect(changed).toEqual({ 'a.txt': 'Open daily\n\nWe guarantee it.\nCash only\n' });
});

test("a shortened name that fits two tables stands for the plan's", async () => {
  const files = { 'books 2024.csv': 'item,n\nink,5\n', 'books 2025.csv': 'item,n\nink,7\n' };
  const replies = [
    plan('How many?', ['calculate'], ['books 2025.csv']),
    perStep('SELECT sum(n) FROM books'),
    'It is 7.',
  ];
  expect((await run('請處理', replies, { files })).calls.at(-1).status.result).toMatch(/^7$/m);
});

test('a setting that is added again gets the new value', async () => {
  const replies = [plan('Add it.', ['edit'], ['server.yaml']), perStep([{ add: 'timeout: 30', below: '(end)' }])];
  expect((await run('請處理', replies)).changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 30\n' });
});

test.each([
  [['read', 'edit'], ['It is alpha.'], 'It is alpha.', 'I found nothing to change in server.yaml.'],
  [['edit'], [], 'I found nothing to change in server.yaml.', ''],
])('after a plan to %s whose edit changes nothing', async (steps, more, reply, notice) => {
  const planned = plan('Open the file and tell me the host.', steps, ['server.yaml']);
  const { text, notices, changed } = await run('open server.yaml', [planned, perStep([]), perStep([]), ...more]);
  expect([text.replaceAll('\\', ''), notices, changed]).toEqual([reply, notice, {}]);
});

test.each([
  ['wie heißt eigentlich unser Rechner', 'German'],
  ['what is the name of our host', 'English'],
])('%j, which the plan calls English, is answered in %s', async (message, language) => {
  const replies = [plan('What is the name of the host?', ['answer'], ['server.yaml']), 'alpha'];
  const { requests } = await run(message, replies, { picks: { language: [{ language: 'German' }] } });
  expect(lastSaid(requests.at(-1))).toContain(`Write plain text in ${language}`);
});
