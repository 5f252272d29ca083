/** Guided mode's moves and deletions of files that a message describes. */
import { expect, test } from 'vitest';
import { pdfOf } from '../support/documents';
import { favouring, json, lastSaid, run, writing } from '../support/guided';
import { plan } from '../support/scripted-ollama';
import { promptOf } from '../support/services';

const FILES = {
  'In/a.txt': 'Bill from Northgas\n',
  'In/b.txt': 'Bill from Aquaflow\n',
  'In/c.txt': 'A poem\n',
  'In/d.txt': 'A poem\n',
};
const steps = (...some) => json({ steps: some.map(([file, folder, name]) => ({ called: 'it', file, folder, name })) });
const created = (changed) => Object.keys(changed).filter((path) => changed[path]);

function describing(replies, words, { picks = {}, files = FILES } = {}) {
  const which_are = Array(2).fill({ what: 'them', which_are: 'certain files' });
  return run('請處理', replies, { files, weightOf: favouring(...words), picks: { which_are, ...picks } });
}

test("the files that weigh most are offered, with their contents and without the plan's guess", async () => {
  const replies = [
    plan('Shift them.', ['move'], ['In/c.txt']),
    steps(['In/a.txt', 'Bills/', 'a.txt'], ['In/b.txt', 'Bills', 'b.txt']),
  ];
  const { changed, requests } = await describing(replies, ['Bill']);
  expect(created(changed)).toEqual(['Bills/a.txt', 'Bills/b.txt']);
  expect(requests[1].format.properties.steps.items.properties.file.enum).toEqual(['In/a.txt', 'In/b.txt']);
  expect(lastSaid(requests[1])).toContain('In/a.txt: Bill from Northgas');
  expect(promptOf(requests[1])).not.toMatch(/c\.txt: A poem|Shift them/);
});

test.each([
  ['Northgas.txt', true, 'Bills/Northgas.txt'],
  ['nortgas', true, 'Bills/Northgas.txt'],
  ['', true, 'Bills/a.txt'],
  ['Northgas.txt', false, 'Bills/a.txt'],
])('the name %j, where new names are wanted: %s, gives %s', async (name, renames, path) => {
  const replies = [plan('Shift it.', ['move'], ['In/a.txt']), steps(['In/a.txt', 'Bills', name])];
  const { changed } = await describing(replies, ['Northgas'], { picks: { renames: [{ renames }] } });
  expect(created(changed)).toEqual([path]);
});

test("the plan's file comes first among those that weigh alike", async () => {
  const replies = [plan('Shift it.', ['move'], ['In/b.txt']), steps(['In/b.txt', 'Bills', 'In/b.txt'])];
  const weightOf = (thing) => (thing.includes('Northgas') ? 2 : thing.includes('Aquaflow') ? 0 : -4);
  const picks = { which_are: [{ what: 'them', which_are: 'certain files' }] };
  const { changed, requests } = await run('請處理', replies, { files: FILES, weightOf, picks });
  expect(requests[1].format.properties.steps.items.properties.file.enum).toEqual(['In/b.txt', 'In/a.txt']);
  expect(created(changed)).toEqual(['Bills/b.txt']);
});

test.each([
  [0.5, ['In/a.txt', 'In/b.txt']],
  [1.8, ['In/a.txt', 'In/b.txt', 'Old/e.txt']],
])('with a weight of %d, a file in another folder has to be closer to the best', async (weight, offered) => {
  const files = { ...FILES, 'Old/e.txt': 'Bill from Oldco\n' };
  const replies = [plan('Shift each bill.', ['move'], ['In/a.txt']), steps(['In/a.txt', 'Bills', 'a.txt'])];
  const weightOf = (thing) => ({ Northgas: 1.5, Aquaflow: 1.9, Oldco: weight })[thing.split(' ').at(-1)] ?? -4;
  const picks = { which_are: [{ what: 'them', which_are: 'certain files' }] };
  const { requests } = await run('請處理', replies, { files, weightOf, picks });
  expect(requests[1].format.properties.steps.items.properties.file.enum).toEqual(offered);
});

test('a document that no search finds is judged by how it begins', async () => {
  const replies = [plan('Shift it.', ['move'], ['In/a.txt']), steps(['In/scan.pdf', 'Car', 'scan.pdf'])];
  const files = { ...FILES, 'In/scan.pdf': pdfOf(['Winter tyres']) };
  const { changed, requests } = await describing(replies, ['tyres'], { files });
  expect(lastSaid(requests[1])).toContain('In/scan.pdf: Winter tyres');
  expect(created(changed)).toEqual(['Car/scan.pdf']);
});

test('a form is complete although the model goes on with white space', async () => {
  const endless = { text: `${steps(['In/a.txt', 'Bills', 'a.txt'])}${' '.repeat(20)}`, hang: true };
  const { changed } = await describing([plan('Shift it.', ['move'], ['In/a.txt']), endless], ['Northgas']);
  expect(created(changed)).toEqual(['Bills/a.txt']);
});

test('a file that is only renamed is not written anew', async () => {
  const replies = [plan('Name it.', ['create file', 'rename'], ['In/a.txt']), steps(['In/a.txt', 'In', 'gas.txt'])];
  const { calls } = await describing(replies, ['Northgas'], {
    picks: { 'unchanged file': [{ what: 'it', which_is: 'unchanged file' }] },
  });
  expect(calls.map(({ name }) => name).filter((name) => !name.startsWith('read'))).toEqual(['move_file']);
});

test('two files that get one name stay where they are', async () => {
  const replies = [
    plan('Name it.', ['rename'], ['In/a.txt']),
    steps(['In/a.txt', 'In', 'bill.txt'], ['In/b.txt', 'In', 'bill.txt']),
  ];
  const { changed, text } = await describing(replies, ['Bill']);
  expect([changed, text]).toEqual([{}, expect.stringContaining('Several files fit: In/a.txt, In/b.txt.')]);
});

test('a deletion is told which files are the same, and one of those goes', async () => {
  const replies = [
    plan('Delete the copy.', ['delete file'], ['In/a.txt']),
    json({ about: '', keep: [], remove: ['In/c.txt', 'In/d.txt'] }),
    json({ noun: 'the copy', number: 'singular' }),
  ];
  const { changed, requests } = await describing(replies, ['poem']);
  expect(lastSaid(requests[1])).toContain('In/c.txt: A poem (an exact duplicate of d.txt)');
  expect(changed).toEqual({ 'In/c.txt': null });
});

test('a move of every file on a full page comes with a notice', async () => {
  const names = Array.from({ length: 12 }, (_, at) => `${at + 10}.txt`);
  const files = Object.fromEntries(names.map((name) => [name, `Bill ${name}`]));
  const all = ({ format }) =>
    steps(...format.properties.steps.items.properties.file.enum.map((name) => [name, 'Bills', name]));
  const { notices } = await describing([plan('Shift them.', ['move'], ['10.txt']), all], ['Bill'], { files });
  expect(notices).toContain('check whether any are left');
});

test('versions that begin alike are shown with what sets them apart, and one that is to stay is never deleted', async () => {
  const start = `Care sheet\n${'Keep it dry. '.repeat(30)}\n`;
  const files = { 'a.txt': start, 'b.txt': `${start}After a move, wait.\n`, 'c.txt': start };
  const replies = [
    plan('Delete the others.', ['delete file'], ['a.txt', 'b.txt', 'c.txt']),
    json({ about: '', keep: ['b.txt'], remove: ['a.txt', 'b.txt', 'c.txt'] }),
    json({ noun: 'the others', number: 'plural' }),
  ];
  const { changed, requests } = await describing(replies, ['Care'], { files });
  expect(lastSaid(requests[1])).toMatch(/b\.txt: Care sheet.*\(unlike the others, it says: After a move, wait\.\)/);
  expect(changed).toEqual({ 'a.txt': null, 'c.txt': null });
});

test('single files that were picked by name for a wholesale message are picked again by their contents', async () => {
  const guess = json({ files: [{ file: 'In/c.txt', to: 'Bills' }] });
  const replies = [plan('Shift it.', ['move'], ['In/c.txt']), guess, steps(['In/a.txt', 'Bills', 'a.txt'])];
  const { changed } = await run('請處理', replies, { files: FILES, weightOf: favouring('Northgas') });
  expect(created(changed)).toEqual(['Bills/a.txt']);
});

test('the source of a new file is not renamed to give that its name', async () => {
  const replies = [plan('Translate it.', ['create file', 'rename'], ['In/c.txt']), ...writing('es.txt', 'Un poema')];
  expect((await run('c.txt, es.txt', replies, { files: FILES })).changed).toEqual({ 'In/es.txt': 'Un poema\n' });
});

test('a name with a space stands whole after its folder', async () => {
  const replies = [plan('Write it.', ['create file']), ...writing('in/staff/update.md', 'Hi')];
  const { changed } = await run('say hi -> In/staff update.md', replies, { files: FILES });
  expect(changed).toEqual({ 'In/staff update.md': 'Hi\n' });
});

test('a file that is only renamed stays in its folder', async () => {
  const replies = [plan('Name it.', ['rename'], ['In/a.txt']), steps(['In/a.txt', 'Old', 'gas.txt'])];
  const { changed } = await describing(replies, ['Northgas'], { files: { ...FILES, 'Old/x.txt': 'x' } });
  expect(created(changed)).toEqual(['In/gas.txt']);
});

function pickingTwo(replies, odds) {
  const picks = {
    which_are: [{ what: 'them', which_are: 'certain files' }],
    this_is: [{ this_is: 'a gas bill' }, { this_is: 'a water bill' }],
  };
  const weightOf = (thing) => odds[/A file is a (\w+)/.exec(thing)?.[1]] ?? favouring('Bill')(thing);
  return run('請處理', replies, { files: FILES, weightOf, picks });
}

test.each([
  [{ gas: 2, water: -2 }, ['Bills/a.txt']],
  [{ gas: 3, water: 0.2 }, ['Bills/a.txt', 'Bills/b.txt']],
  [{ gas: -2, water: -3 }, ['Bills/a.txt', 'Bills/b.txt']],
])('with the odds %j for what two files are, these move: %j', async (odds, moved) => {
  const both = steps(['In/a.txt', 'Bills', 'a.txt'], ['In/b.txt', 'Bills', 'b.txt']);
  const { changed, notices, chat } = await pickingTwo([plan('Shift them.', ['move'], ['In/a.txt']), both], odds);
  expect(created(changed)).toEqual(moved);
  expect(notices.includes('In/b.txt was left as it is')).toBe(moved.length === 1);
  expect(promptOf(chat.ollama.pickings.at(-1))).not.toContain('請處理');
});

test('a file that only looks like the others is not deleted with them', async () => {
  const replies = [
    plan('Delete the gas bills.', ['delete file'], ['In/a.txt']),
    json({ about: '', keep: [], remove: ['In/a.txt', 'In/b.txt'] }),
    json({ noun: 'the gas bills', number: 'plural' }),
  ];
  expect((await pickingTwo(replies, { gas: 2, water: -2 })).changed).toEqual({ 'In/a.txt': null });
});

test('of two copies that the model both keeps, the planned deletion takes one', async () => {
  const keeping = json({ about: '', keep: ['In/c.txt', 'In/d.txt'], remove: [] });
  const deleting = (path) => describing([plan('Delete one copy.', ['delete file'], [path]), keeping], ['poem']);
  expect((await deleting('In/c.txt')).changed).toEqual({ 'In/c.txt': null });
  expect((await deleting('In/a.txt')).changed).toEqual({});
});

test('a renaming makes no folder of its own, and gives one name to one file', async () => {
  const files = { 'Post/a.txt': 'Bill from Northgas\n', 'Old/e.txt': 'Bill from Oldco\n' };
  const renaming = (...some) =>
    describing([plan('Name the bill in Post.', ['rename'], ['Post/a.txt']), steps(...some)], ['Bill'], { files });
  expect(created((await renaming(['Post/a.txt', 'Post/Misc', 'gas.txt'])).changed)).toEqual(['Post/gas.txt']);
  const { changed, text } = await renaming(['Post/a.txt', 'Post', 'gas.txt'], ['Old/e.txt', 'Old', 'gas.txt']);
  expect([changed, text]).toEqual([{}, expect.stringContaining('Several files fit')]);
});

test.each([
  ['bin that report', 'both', {}],
  ['bin the first report', 'only one', { 'In/report north.txt': null }],
  ['bin the north report', 'both', { 'In/report north.txt': null }],
])('of two reports, %j, which the model takes to fit %s, changes %j', async (message, fits, expected) => {
  const files = { 'In/report north.txt': 'Won\n', 'In/report south.txt': 'Lost\n' };
  const replies = [
    plan('Delete the report.', ['delete file'], ['In/report north.txt']),
    json({ about: '', keep: [], remove: ['In/report north.txt'] }),
  ];
  const picks = {
    which_are: [{ what: 'it', which_are: 'a single file' }],
    called: [{ called: 'report', fits, number: 'singular' }],
  };
  expect((await run(message, replies, { files, weightOf: favouring('report'), picks })).changed).toEqual(expected);
});

test('files that all got the name of the example are named one by one', async () => {
  const replies = [
    plan('Rename them.', ['rename'], ['In/a.txt']),
    steps(['In/a.txt', 'In', 'Firm.txt'], ['In/b.txt', 'In', 'Firm.txt']),
  ];
  const it_says = ['Northgas', 'Aquaflow'].map((firm) => ({ it_says: firm, new_name: `${firm}.txt` }));
  const { changed } = await describing(replies, ['Bill'], { picks: { it_says } });
  expect(created(changed).toSorted()).toEqual(['In/Aquaflow.txt', 'In/Northgas.txt']);
});

test('of two steps for one file, the one that moves it counts', async () => {
  const replies = [
    plan('Shift it.', ['move'], ['In/a.txt']),
    steps(['In/a.txt', 'In', 'a.txt'], ['In/a.txt', 'Bills', 'a.txt']),
  ];
  expect(created((await describing(replies, ['Bill'])).changed)).toEqual(['Bills/a.txt']);
});

test('a plan that only makes a folder becomes a move if files are to go into it', async () => {
  const replies = [plan('Make the folder Bills.', ['create folder'], []), steps(['In/a.txt', 'Bills', 'a.txt'])];
  const picks = {
    filled_with: [{ what: 'the bill', filled_with: 'files that exist' }],
    which_are: [{ what: 'the bill', which_are: 'a single file' }],
  };
  const { changed } = await run('Northgas → Bills', replies, { files: FILES, weightOf: favouring('Northgas'), picks });
  expect(created(changed)).toEqual(['Bills/a.txt']);
});

test.each([
  ['plural', ['Bills/a.txt', 'Bills/b.txt']],
  ['singular', ['Bills/a.txt']],
])('where the words for the one file that was picked are %s, %j are moved', async (number, expected) => {
  const replies = [plan('Shift them.', ['move'], ['In/a.txt']), steps(['In/a.txt', 'Bills', 'a.txt'])];
  const { changed } = await describing(replies, ['Bill'], { picks: { number: [number] } });
  expect(created(changed)).toEqual(expected);
});

test('the files of a folder that the message names are weighed too, and a new folder keeps its spelling', async () => {
  const files = { 'Room/lease.txt': 'Lease\n', 'Post/x.txt': 'Zzz\n' };
  const replies = [plan('Shift it.', ['move'], ['Room/lease.txt']), steps(['Post/x.txt', 'Old Papers', 'x.txt'])];
  const picks = { which_are: [{ what: 'it', which_are: 'a single file' }] };
  const { changed } = await run('post → Old papers', replies, { files, picks, weightOf: favouring('Zzz') });
  expect(created(changed)).toEqual(['Old papers/x.txt']);
});

test.each([
  ['In/b.txt', 'A poem\n'],
  ['In/b.md', 'Bill from Aquaflow\n'],
  ['In/bills 2025.txt', 'Bill from Aquaflow\n'],
])('a plural for one file leaves %s where it is, although it weighs as much', async (path, text) => {
  const files = { 'In/bills 2024.txt': 'Bill from Northgas\n', [path]: text };
  const form = json({
    steps: [{ called: 'those of 2024', file: 'In/bills 2024.txt', folder: 'Old', name: 'bills 2024.txt' }],
  });
  const replies = [plan('Shift those of 2024.', ['move'], ['In/bills 2024.txt']), form];
  const { changed } = await describing(replies, ['In/'], { files, picks: { number: ['plural'] } });
  expect(created(changed)).toEqual(['Old/bills 2024.txt']);
});

test("a whole folder's files that get one name are named again by their contents", async () => {
  const files = { 'In/a.txt': FILES['In/a.txt'], 'In/b.txt': FILES['In/b.txt'] };
  const replies = [
    plan('Name them.', ['rename'], ['In/a.txt']),
    json({ files: Object.keys(files).map((file) => ({ file, to: 'firm.txt' })) }),
    steps(['In/a.txt', 'In', 'Northgas.txt'], ['In/b.txt', 'In', 'Aquaflow.txt']),
  ];
  const { changed } = await run('請處理', replies, { files, weightOf: favouring('Bill') });
  expect(created(changed).toSorted()).toEqual(['In/Aquaflow.txt', 'In/Northgas.txt']);
});

test('where one file is to be renamed, another does not get new capitals', async () => {
  const replies = [
    plan('Name it.', ['rename'], ['In/a.txt']),
    steps(['In/a.txt', 'In', 'gas.txt'], ['In/b.txt', 'In', 'B.txt']),
  ];
  const picks = { which_are: [{ what: 'it', which_are: 'a single file' }] };
  expect(created((await describing(replies, ['Bill'], { picks })).changed)).toEqual(['In/gas.txt']);
});

test.each([
  ['the a.txt', { 'In/a.txt': null, 'Bills/a.txt': FILES['In/a.txt'] }],
  ['the bill after a.txt', { 'In/b.txt': null, 'Bills/b.txt': FILES['In/b.txt'] }],
])('a step for "%s" that picks another file makes %j', async (called, expected) => {
  const step = { called, file: 'In/b.txt', folder: 'Bills', name: 'b.txt' };
  const replies = [plan('Shift it.', ['move'], ['In/b.txt']), json({ steps: [step] })];
  const picks = { which_are: [{ what: 'it', which_are: 'a single file' }] };
  const { changed } = await run(`${called} to Bills`, replies, { files: FILES, weightOf: favouring('Bill'), picks });
  expect(changed).toEqual({ ...expected, 'Bills/': '' });
});

test.each([
  ['singular', ['Old/cv draft.txt']],
  ['plural', ['Old/cv draft.txt', 'Old/cv.txt']],
])('of two versions that are picked for a %s, %j move', async (number, moved) => {
  const files = { 'cv.txt': 'CV, final\n', 'cv draft.txt': 'CV, unfinished\n' };
  const picked = steps(['cv draft.txt', 'Old', 'cv draft.txt'], ['cv.txt', 'Old', 'cv.txt']);
  const replies = [plan('Shift it to Old.', ['move'], ['cv draft.txt']), picked];
  const { changed, notices } = await describing(replies, ['CV'], { files, picks: { number: [number] } });
  expect([created(changed).toSorted(), notices.includes('cv.txt was left')]).toEqual([moved, number === 'singular']);
});
