/** Which files guided mode reads for a question or a new file. */
import { expect, test } from 'vitest';
import { favouring, moving, pathsRead, run, writing } from '../support/guided';
import { plan } from '../support/scripted-ollama';

const trip = (state, cost) => `Ferry trip, ${state}\nFrom the north pier\nBring a coat\nCost: ${cost}\n`;
const VERSIONS = { 'trip.txt': trip('agreed', 18), 'trip (1).txt': trip('draft', 15), 'song.txt': 'Ferry song\n' };
const noting = () => [plan('Write a ferry note.', ['create file']), ...writing('n.txt', 'Hi')];

test.each([
  ['trip.txt', ['trip.txt']],
  ['both', ['trip (1).txt']],
  ['trip (1).txt', ['trip (1).txt']],
])('a new file from an outdated version, where the model needs %s, rests on %j', async (needed, read) => {
  const picks = {
    facts_needed: [{ facts_needed: [], files: ['trip (1).txt'] }],
    current: [{ current: 'trip.txt', needed }],
  };
  const weightOf = (thing) => (thing.includes('draft') ? 4 : -4);
  const { calls } = await run('ferry note', noting(), { files: VERSIONS, picks, weightOf });
  expect(pathsRead(calls)).toEqual(read);
});

test('a fact that was copied from a picked file is not searched for', async () => {
  const files = { 'a.txt': 'Ferry lemonade is free\n', 'x/kiosk.txt': 'Lemonade is free of sugar\n' };
  const picks = { facts_needed: [{ facts_needed: ['Lemonade is free'], files: ['a.txt'] }] };
  const { calls } = await run('ferry note', noting(), { files, picks, weightOf: favouring('Ferry', 'sugar') });
  expect(pathsRead(calls)).toEqual(['a.txt']);
});

test.each([
  [false, ['n.txt']],
  [true, ['diary.txt', 'n.txt', 'work/diary.txt']],
])('beside a new file, a move is confirmed: %s, which changes %j', async (also_moves, paths) => {
  const move = also_moves ? [moving(['diary.txt', 'work'])] : [];
  const replies = [plan('Write it and place it.', ['create file', 'move']), ...writing('n.txt', 'Hi'), ...move];
  const { changed } = await run('n.txt, diary.txt', replies, { picks: { also_moves: [{ also_moves }] } });
  expect(Object.keys(changed).toSorted()).toEqual(paths);
});

test('where every file weighs little, the one that weighs most is read although others match better', async () => {
  const better = Object.fromEntries([...'abcde'].map((name) => [`${name}.txt`, `Ferry code, ferry code ${name}\n`]));
  const files = { ...better, 'z.txt': 'The gate of the ferry opens with 4471, and is shut at night.\n' };
  const replies = [plan('What is the ferry code?', ['answer'], ['a.txt']), '4471.'];
  const { calls } = await run('ferry code', replies, {
    files,
    weightOf: (thing) => (thing.includes('gate') ? -4 : -7),
  });
  expect(pathsRead(calls).at(-1)).toBe('z.txt');
});

test.each([
  ['contacts.csv', []],
  ['club contacts.txt', ['club contacts.csv']],
])('a plan that names %s has %j read', async (named, read) => {
  const files = { 'club contacts.csv': 'name,phone\nAna,1\n' };
  const { calls } = await run('請說', [plan('Why?', ['answer'], [named]), 'Because.'], { files });
  expect(pathsRead(calls)).toEqual(read);
});

test('a fact that a picked letter only asks for is searched for in the other files', async () => {
  const files = { 'a.txt': 'Ferry trip. Is lemonade free?\n', 'x/kiosk.txt': 'Lemonade is free of charge\n' };
  const picks = { facts_needed: [{ facts_needed: ['Is lemonade free?'], files: ['a.txt'] }] };
  const { calls } = await run('ferry note', noting(), { files, picks, weightOf: favouring('Ferry') });
  expect(pathsRead(calls).toSorted()).toEqual(['a.txt', 'x/kiosk.txt']);
});

test.each(['work/my note.txt', 'Work\\my note.txt', './work/my note.txt'])(
  'a new file goes where the message puts it, as %s',
  async (path) => {
    const replies = [plan('Write a note.', ['create file']), ...writing('C:/Users/me/my_note.txt', 'Hi')];
    const { changed } = await run(`say hi -> ${path}`, replies, { picks: { folder: [{ folder: '(none is named)' }] } });
    expect(Object.keys(changed)).toEqual(['work/my note.txt']);
  },
);

test.each([
  ['a reminder, as n.txt', false, 'n.txt'],
  ['n.txt, under reminder', true, 'reminder/n.txt'],
  ['reminder/n.txt', false, 'reminder/n.txt'],
])('for %j, a new folder that is confirmed (%s) gives %s', async (message, names_a_folder, path) => {
  const replies = [plan('Write it.', ['create file']), ...writing('reminder/n.txt', 'Hi')];
  const { changed } = await run(message, replies, { picks: { names_a_folder: [{ names_a_folder }] } });
  expect(Object.keys(changed)).toEqual(path === 'n.txt' ? [path] : ['reminder/', path]);
});
