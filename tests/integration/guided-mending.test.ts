/** Plans and forms that guided mode puts right before they are carried out. */
import { expect, test } from 'vitest';
import { favouring, json, lastSaid, moving, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';

test('a question that ends in "give me" is no edit, although the second opinion takes it for one', async () => {
  const planned = plan('Which timeout is set? Provide it.', ['edit'], ['server.yaml']);
  const { changed, text } = await run('請處理', [planned, 'It is 10.'], { picks: { asking: ['Question'] } });
  expect([changed, text]).toEqual([{}, 'It is 10.']);
});

test.each([
  ['moved file', [moving(['diary.txt', 'work/log.txt'])], { 'diary.txt': null, 'work/log.txt': 'It was rainy.\n' }],
  ['duplicate', [json({ copy: 'diary.txt', path: 'work/log.txt' })], { 'work/log.txt': 'It was rainy.\n' }],
  ['new text', writing('work/log.txt', 'Rain'), { 'work/log.txt': 'Rain\n' }],
])('a new file that is said to need a move, and then to be a %s', async (which_is, replies, expected) => {
  const picks = {
    needs: ['move'],
    duplicate: [{ what: 'it', which_is }],
  };
  const planned = plan('File it.', ['create file'], ['diary.txt']);
  expect((await run('diary.txt → work/log.txt', [planned, ...replies], { picks })).changed).toEqual(expected);
});

test('files that are to go to one place are moved there, and the folder is not grouped', async () => {
  const replies = [plan('Gather it.', ['group files'], ['diary.txt']), moving(['diary.txt', 'work'])];
  const picks = { goes: [{ what: 'it', goes: 'to one place' }] };
  const { changed } = await run('diary.txt → work', replies, { picks });
  expect(changed).toEqual({ 'diary.txt': null, 'work/diary.txt': 'It was rainy.\n' });
});

test('a removal that was taken for a new order is made among the entries that stand out, and renumbers', async () => {
  const replies = [
    plan('Drop the swim.', ['edit'], ['a.md']),
    perStep([{ delete: '3. Lunch' }]),
    perStep([{ delete: '2. Swim' }]),
  ];
  const files = { 'a.md': '# Day\n1. Walk\n2. Swim\n3. Lunch\n4. Nap\n' };
  const picks = { scope: [{ wants: 'reorder the entries' }] };
  const { changed } = await run('請處理', replies, { files, picks, weightOf: favouring('Swim', 'Walk') });
  expect(changed).toEqual({ 'a.md': '# Day\n1. Walk\n2. Lunch\n3. Nap\n' });
});

test.each([
  ['Update the list', '- pears', '- milk\n- rice\n'],
  ['Add pears', '- pears', '- milk\n- rice\n- pears\n'],
])('the second wish %j has to have ground for its change', async (wish, add, text) => {
  const form = perStep([{ delete: '- eggs' }], [{ add, below: '(end)' }]);
  const picks = { changes: [{ changes: ['Remove eggs', wish] }] };
  const options = { files: { 'a.md': '- milk\n- eggs\n- rice\n' }, picks };
  const { changed } = await run('請處理', [plan('Change it.', ['edit'], ['a.md']), form], options);
  expect(changed).toEqual({ 'a.md': text });
});

test("a new row that twice has a neighbour's amount in place of the message's is not written", async () => {
  const form = perStep([{ add: 'Petrol,112', below: '(end)' }]);
  const options = { files: { 'a.csv': 'item,out\nWheels,112\n' }, picks: { scope: [{ wants: 'add a new entry' }] } };
  const { changed } = await run(
    'petrol was 62',
    [plan('Add 62 for petrol.', ['edit'], ['a.csv']), form, form],
    options,
  );
  expect(changed).toEqual({});
});

const STEPS = { picks: { which_are: [{ what: 'them', which_are: 'certain files' }] } };
const SONGS = { 'a.txt': 'Song of rain\n', 'b.txt': 'Song of snow\n', 'c.txt': 'Song practice notes\n' };
const step = (called, file, folder, name) => ({ called, file, folder, name });

test('a file for which the model quotes words that the message lacks stays, and a shared name is a folder', async () => {
  const steps = [
    step('the songs', 'a.txt', '', 'Music'),
    step('the songs', 'b.txt', '', 'Music'),
    step('the notes', 'c.txt', 'Music', 'c.txt'),
  ];
  const replies = [plan('Move the songs to Music.', ['move'], Object.keys(SONGS)), json({ steps })];
  const { changed } = await run('songs go in Music', replies, { files: SONGS, ...structuredClone(STEPS) });
  expect(
    Object.keys(changed)
      .filter((path) => path.endsWith('.txt'))
      .sort(),
  ).toEqual(['Music/a.txt', 'Music/b.txt', 'a.txt', 'b.txt']);
});

test.each(['both', 'only one'])('one of two versions stays if it weighs less, or the words fit %s', async (fits) => {
  const files = { 'poster.txt': 'Winter\n', 'poster 2.txt': 'Spring\n' };
  const replies = [
    plan('Delete a poster.', ['delete file'], Object.keys(files)),
    json({ about: 'It is spare.', keep: ['poster.txt'], remove: ['poster 2.txt'] }),
  ];
  const { changed, text } = await run('one poster can go', replies, {
    files,
    picks: { ...structuredClone(STEPS.picks), called: [{ called: 'poster', fits, number: 'singular' }] },
    weightOf: (thing) => (thing.includes(fits === 'both' ? 'Spring' : 'Winter') ? 1 : 0),
  });
  expect([changed, text]).toEqual([{}, expect.stringContaining('Several files fit')]);
});

test('an answer that only repeats the message is asked for again', async () => {
  const planned = json({ ...JSON.parse(plan('How was it?', ['answer'], ['diary.txt'])), language: 'Dutch' });
  const { text, requests } = await run('hoe was het weer?', [planned, 'Hoe was het weer? Hoe wa', 'Het regende.']);
  expect(text).toBe('Het regende.');
  expect(lastSaid(requests[1])).toContain('The files say: A line.');
});

test("a folder that is written as the file's whole path is not made", async () => {
  const steps = [step('the rain song', 'a.txt', 'Music/rain.txt', 'rain.txt')];
  const replies = [plan('Move the rain song to Music.', ['move'], ['a.txt']), json({ steps })];
  const { changed } = await run('rain song to Music as rain.txt', replies, { files: SONGS, ...structuredClone(STEPS) });
  expect(changed).toMatchObject({ 'a.txt': null, 'Music/rain.txt': SONGS['a.txt'] });
});

test.each(['It was [Weather] on [Date].', 'It rained 140 mm in 37 hours.'])(
  '%j, from the message alone, is written again from the files',
  async (draft) => {
    const replies = [plan('Say how rainy it was.', ['create file']), ...writing('n.txt', draft), 'It was rainy.'];
    const picks = { 'to be looked up': [{ what: 'it', which_is: 'given in the message' }] };
    const { changed, requests } = await run('rainy diary note', replies, { picks });
    expect(changed).toEqual({ 'n.txt': 'It was rainy.\n' });
    expect(lastSaid(requests.at(-1))).toContain('It was rainy.');
  },
);

test('a change to one line, where none stands out and the message names none, becomes a question', async () => {
  const files = { 'a.csv': 'what,due\nGas,10\nRent,500\nGym,26\n' };
  const replies = [plan('Raise one.', ['edit'], ['a.csv']), perStep([{ change: 'Gas,10', to: 'Gas,13' }])];
  const { changed, text } = await run('one went up by 3', replies, { files, weightOf: () => -3 });
  expect([changed, text]).toEqual([{}, 'Several lines fit: Gas,10; Rent,500; Gym,26. Which do you mean?']);
});

test("another year's file is not read if it weighs less and the message names the year", async () => {
  const files = { 'rain 2024.txt': 'Rain: 700\n', 'rain 2025.txt': 'Rain: 900\n' };
  const replies = [plan('How much rain fell?', ['answer'], Object.keys(files)), 'It was 900.'];
  const { calls } = await run('rain in 2025?', replies, { files, weightOf: favouring('900') });
  expect(calls.map(({ arguments: { path } }) => path)).toEqual(['rain 2025.txt']);
});

test('a new text that runs on into empty headings is kept up to there', async () => {
  const replies = [plan('Write it.', ['create file']), json({ path: 'n.txt' }), `Hello\n\n${'# \n\n'.repeat(500)}More`];
  expect((await run('請處理', replies)).changed).toEqual({ 'n.txt': 'Hello\n' });
});

test('an answer that is the message and a figure stands', async () => {
  const { text } = await run('timeout', [plan('What is the timeout?', ['answer'], ['server.yaml']), 'Timeout: 10']);
  expect(text).toBe('Timeout: 10');
});

test('a further wish has no ground in a word that an earlier change has used', async () => {
  const form = perStep([{ add: 'purple: Roy', below: '(end)' }], [{ change: 'white: Lee', to: 'purple: Lee' }]);
  const picks = { changes: [{ changes: ['Add Roy', 'Make the tag purple'] }] };
  const odds = { 'red: Fox': 0, 'white: Lee': -1.5, 'blue: Wu': -0.8 };
  const options = {
    files: { 'a.txt': 'red: Fox\nwhite: Lee\nblue: Wu\n' },
    picks,
    weightOf: (thing) => odds[thing.slice(7)] ?? 0,
  };
  const { changed } = await run('new key for roy, purple', [plan('Add Roy.', ['edit'], ['a.txt']), form], options);
  expect(changed).toEqual({ 'a.txt': 'red: Fox\nwhite: Lee\nblue: Wu\npurple: Roy\n' });
});

test('a renaming and a deletion each go by their own words', async () => {
  const files = { 'x.txt': 'First aid certificate\n', 'y.txt': 'Old price list\n' };
  const replies = [
    plan('Rename the certificate to aid.txt. Delete the price list.', ['rename', 'delete file'], ['x.txt', 'y.txt']),
    json({ steps: [step('the certificate', 'x.txt', '', 'aid.txt'), step('the price list', 'y.txt', '', 'bin.txt')] }),
    json({ about: 'y.txt is the list.', keep: [], remove: ['y.txt'] }),
  ];
  const picks = { which_are: Array(2).fill({ what: 'it', which_are: 'a single file' }) };
  const { changed } = await run('call the certificate aid.txt and bin the price list', replies, { files, picks });
  expect(changed).toEqual({ 'x.txt': null, 'y.txt': null, 'aid.txt': files['x.txt'] });
});

test('beside another change, a new row that is a known one with a new value takes its place', async () => {
  const files = { 'dues.csv': 'name,kind,paid\nAna,full,no\nBob,half,no\nCyd,full,yes\nDee,half,yes\n' };
  const replies = [
    plan('Remove Bob. Mark Ana as paid.', ['edit'], ['dues.csv']),
    perStep([{ delete: 'Bob,half,no' }], [{ add: 'Ana,full,yes', below: '(end)' }]),
  ];
  const picks = { changes: [{ changes: ['Remove Bob', 'Add Ana'] }] };
  const { changed } = await run('請處理', replies, { files, picks });
  expect(changed).toEqual({ 'dues.csv': 'name,kind,paid\nAna,full,yes\nCyd,full,yes\nDee,half,yes\n' });
});

test.each([
  ['price', 'Jam,8,16'],
  ['all of them', 'Jam,3,16'],
])('where two amounts of a row go down alike and %j is meant, it becomes %s', async (column, row) => {
  const files = { 'stock.csv': 'item,cost,price\nJam,8,21\n' };
  const replies = [
    plan('Lower it.', ['edit'], ['stock.csv']),
    perStep([{ change: 'Jam,8,21', to: 'Jam,3,16' }]),
    json({ column }),
  ];
  expect((await run('請處理', replies, { files })).changed).toEqual({ 'stock.csv': `item,cost,price\n${row}\n` });
});

test('a renaming that the message does not ask for is dropped beside an edit', async () => {
  const replies = [
    plan('Set the timeout.', ['edit', 'rename'], ['server.yaml']),
    perStep([{ change: 'timeout: 10', to: 'timeout: 20' }]),
  ];
  const { changed } = await run('請處理', replies, { picks: { renames: [{ renames: false }] } });
  expect(changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 20\n' });
});

test("a query for a sample row's day, which the message doesn't give, is written again", async () => {
  const files = { 'sales.csv': 'day,sum\n2025-09-06,10\n2025-09-13,20\n2025-10-04,40\n' };
  const replies = [
    plan('What came in?', ['calculate'], ['sales.csv']),
    perStep("SELECT SUM(sum) FROM sales WHERE day = '2025-09-06'"),
    perStep("SELECT SUM(sum) FROM sales WHERE day LIKE '2025-09%'"),
    'It was 30.',
  ];
  const { calls } = await run('請處理', replies, { files });
  expect(calls.at(-1).arguments.sql).toContain("'2025-09%'");
});

test('a renaming that moves nothing, and that the message does not ask for, becomes an edit', async () => {
  const replies = [
    plan('Set the timeout.', ['rename'], ['server.yaml']),
    json({ steps: [step('the timeout', 'server.yaml', '', 'server.yaml')] }),
    perStep([{ change: 'timeout: 10', to: 'timeout: 20' }]),
  ];
  const picks = { renames: [{ renames: false }], which_are: [{ what: 'it', which_are: 'a single file' }] };
  expect((await run('請處理', replies, { picks })).changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 20\n' });
});

test('where the likeliest file may be a copy of another, the model says which is to change', async () => {
  const files = { 'fees (old).txt': 'rack: 50\n', 'fees.txt': 'rack: 60\n' };
  const replies = [
    plan('Raise it.', ['edit'], ['fees (old).txt']),
    perStep('fees.txt'),
    perStep([{ change: 'rack: 60', to: 'rack: 70' }]),
  ];
  expect((await run('請處理', replies, { files })).changed).toEqual({ 'fees.txt': 'rack: 70\n' });
});

test('two lines that trade their words stand, although the message was taken for a new order', async () => {
  const swap = perStep([
    { change: '- Mon: Walk', to: '- Mon: Swim' },
    { change: '- Tue: Swim', to: '- Tue: Walk' },
  ]);
  const files = { 'a.md': '- Mon: Walk\n- Tue: Swim\n- Wed: Nap\n' };
  const picks = { scope: [{ wants: 'reorder the entries' }] };
  const { changed } = await run('請處理', [plan('Swap them.', ['edit'], ['a.md']), swap], { files, picks });
  expect(changed).toEqual({ 'a.md': '- Mon: Swim\n- Tue: Walk\n- Wed: Nap\n' });
});
