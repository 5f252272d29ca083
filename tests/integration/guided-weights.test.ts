/** Guided mode where the server gives likelihoods, so that files and lines are weighed. */
import { expect, test } from 'vitest';
import { favouring, json, lastSaid, pathsRead, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';
import { promptOf } from '../support/services';

const FERRIES = { 'a.txt': 'Ferry fares: 12\n', 'b.txt': 'Ferry leaves 9:40\n', 'c.txt': 'Ferry song\n' };

test('the file that weighs most is read in place of the one in the plan, and the answer gets a clean page', async () => {
  const replies = [plan('When is the ferry?', ['answer'], ['c.txt']), 'At 9:40.'];
  const { calls, requests } = await run('ferry when', replies, { files: FERRIES, weightOf: favouring('leaves') });
  expect(pathsRead(calls)).toEqual(['b.txt']);
  expect(promptOf(requests[1])).toContain('Ferry leaves 9:40');
  expect(promptOf(requests[1])).not.toMatch(/song|fares/);
});

test.each([
  [-1, 3],
  [-4, 2],
])('a question about several files, where a match weighs %i against 2, reads %i', async (weight, read) => {
  const replies = [plan('When is the ferry?', ['answer'], ['b.txt', 'c.txt']), 'At 9:40.'];
  const { calls } = await run('ferry when', replies, {
    files: FERRIES,
    weightOf: (thing) => (thing.includes('leaves') ? 2 : weight),
  });
  expect([pathsRead(calls).length, pathsRead(calls).at(-1)]).toEqual([read, 'b.txt']);
});

test('a file that the message spells out is not weighed, and the conversation only grows', async () => {
  const replies = [plan('When is the ferry?', ['answer'], ['b.txt']), 'At 9:40.'];
  const { chat, requests } = await run('ferry in b.txt', replies, { files: FERRIES, weightOf: favouring('song') });
  expect([chat.ollama.weighings, promptOf(requests[1]).startsWith(promptOf(requests[0]))]).toEqual([[], true]);
});

test('without likelihoods, one request finds that out, and the plan stands', async () => {
  const replies = [plan('When is the ferry?', ['answer'], ['b.txt']), 'At 9:40.'];
  const { chat, calls } = await run('ferry when', replies, { files: FERRIES });
  expect([chat.ollama.weighings.length, pathsRead(calls).at(-1)]).toEqual([1, 'b.txt']);
});

const JOBS = { 'jobs.md': '# Jobs\n- [ ] roof\n- [ ] car\n- [ ] tax\n- [ ] dog\n' };
const ticking = (job) => [{ change: `- [ ] ${job}`, to: `- [x] ${job}` }];

test('an edit sees only the lines that stand out, and can touch no others', async () => {
  const replies = [plan('Tick them.', ['edit'], ['jobs.md']), perStep([...ticking('car'), ...ticking('dog')])];
  const { changed, requests } = await run('請處理', replies, { files: JOBS, weightOf: favouring('car', 'dog') });
  expect(changed).toEqual({ 'jobs.md': '# Jobs\n- [ ] roof\n- [x] car\n- [ ] tax\n- [x] dog\n' });
  expect(promptOf(requests[1]) + json(requests[1].format)).not.toMatch(/roof|tax/);
});

test('the heading of those lines stays in view, and can only have a line added below it', async () => {
  const replies = [plan('Tick them.', ['edit'], ['jobs.md']), perStep(ticking('car'))];
  const { requests } = await run('請處理', replies, { files: JOBS, weightOf: favouring('car', 'dog') });
  const [add, change] = Object.values(requests[1].format.properties)[0].items.anyOf;
  expect(add.properties.below.enum).toContain('# Jobs');
  expect(change.properties.change.enum.toSorted()).toEqual(['- [ ] car', '- [ ] dog']);
});

test('a line that alone has a word of the message stays in view, although it weighs little', async () => {
  const replies = [plan('Tick them.', ['edit'], ['jobs.md']), perStep([...ticking('roof'), ...ticking('dog')])];
  const weightOf = (thing) => ({ dog: 0, car: -1, roof: -1.5 })[thing.split(' ').at(-1)] ?? -2;
  const { changed } = await run('請處理 roof', replies, { files: JOBS, weightOf });
  expect(changed).toEqual({ 'jobs.md': '# Jobs\n- [x] roof\n- [ ] car\n- [ ] tax\n- [x] dog\n' });
});

test.each([
  [{ add: 'gate', before: '- [ ] roof' }, '# Jobs\n- [ ] gate\n- [ ] roof\n'],
  [{ add: '- [ ] gate', below: '- [ ] roof' }, '# Jobs\n- [ ] roof\n- [ ] gate\n'],
])('a message that only adds can change no line, and %j joins the list', async (change, start) => {
  const replies = [plan('Add the gate.', ['edit'], ['jobs.md']), perStep([change])];
  const picks = { scope: [{ wants: 'add a new entry' }] };
  const { changed, requests } = await run('請處理', replies, { files: JOBS, picks });
  expect(changed['jobs.md']).toBe(`${start}- [ ] car\n- [ ] tax\n- [ ] dog\n`);
  expect(json(requests[1].format)).not.toMatch(/"(change|delete|replace)"/);
});

test('a plan to read is answered like a question, on a clean page', async () => {
  const replies = [plan('Find the ferry time.', ['read'], ['b.txt'], { changes_something: false }), 'At 9:40.'];
  const { requests } = await run('ferry when', replies, { files: FERRIES, weightOf: favouring('leaves') });
  expect(promptOf(requests[1])).toContain('Quote the words');
  expect(promptOf(requests[1])).not.toContain('write a plan');
});

test('each fact that a new file needs is looked for by itself', async () => {
  const files = { ...FERRIES, 'x/kiosk.txt': 'Lemonade costs 3\n' };
  const replies = [plan('Write a ferry note.', ['create file']), ...writing('n.txt', 'Hi')];
  const picks = { facts_needed: [{ facts_needed: ['lemonade price'], files: ['b.txt'] }] };
  const { calls } = await run('ferry note', replies, { files, picks, weightOf: favouring('leaves', 'Lemonade') });
  expect(pathsRead(calls)).toEqual(['x/kiosk.txt', 'b.txt']);
});

test.each([
  ['ferry', 'given in the message'],
  ['moon', 'made up freely'],
])('a new %s text that is %s is written with no other file in view', async (topic, which_is) => {
  const replies = [plan(`Write a ${topic} poem.`, ['create file']), ...writing('n.txt', 'Hi')];
  const picks = { 'to be looked up': [{ what: 'a poem', which_is }] };
  const { chat, calls } = await run(`${topic} poem`, replies, { files: FERRIES, picks, weightOf: favouring('song') });
  expect([calls.map(({ name }) => name), chat.ollama.weighings]).toEqual([['write_file'], []]);
});

test('an edit of the whole file sees all its lines', async () => {
  const replies = [plan('Tick all.', ['edit'], ['jobs.md']), perStep(['roof', 'car', 'tax', 'dog'].flatMap(ticking))];
  const picks = { scope: [{ wants: 'go through the whole file' }] };
  const { changed } = await run('請處理', replies, { files: JOBS, picks, weightOf: favouring('car') });
  expect(changed['jobs.md']).toBe(JOBS['jobs.md'].replaceAll('[ ]', '[x]'));
});

test.each([
  [['wait'], {}, 'Several lines fit'],
  [['[two] wait'], { 'a.ini': '[one]\nwait = 5\nname = x\n[two]\nwait = 9\n' }, 'Edited'],
])('of two lines that read the same, with %j favoured', async (words, changed, reply) => {
  const files = { 'a.ini': '[one]\nwait = 5\nname = x\n[two]\nwait = 5\n' };
  const weightOf = (thing) => favouring(...words)(thing) - (thing.includes('name') ? 1 : 0);
  const replies = [plan('Set it.', ['edit'], ['a.ini']), perStep([{ change: '5: wait = 5', to: 'wait = 9' }])];
  const result = await run('請處理', replies, { files, weightOf });
  expect([result.changed, result.text]).toEqual([changed, expect.stringContaining(reply)]);
});

test('a JSON file keeps its syntax, and is never left broken', async () => {
  const files = { 'a.json': '{\n  "open": true,\n  "weeks": 4\n}\n' };
  const editing = plan('Close it.', ['edit'], ['a.json']);
  const kept = await run('請處理', [editing, perStep([{ change: 'open: true,', to: 'open: false' }])], { files });
  expect(kept.changed).toEqual({ 'a.json': files['a.json'].replace('true', 'false') });
  const broken = await run('請處理', [editing, ...Array(2).fill(perStep([{ delete: '{' }]))], { files });
  expect([broken.changed, lastSaid(broken.requests[2])]).toEqual([{}, expect.stringContaining('valid JSON')]);
});

test('a list of files that fills its form comes with a notice', async () => {
  const names = Array.from({ length: 6 }, (_, at) => `${at}.bin`);
  const files = Object.fromEntries(names.map((name) => [name, name]));
  const fitting = json({ fitting: names.slice(0, 4) });
  const replies = [plan('Delete them.', ['delete file'], ['0.bin']), fitting, json({ noun: 'them', number: 'plural' })];
  expect((await run('0.bin …', replies, { files })).notices).toContain('check whether any are left');
});

test.each([
  [['jobs.md', 'a.txt'], true, true],
  [['jobs.md', 'a.txt'], false, false],
  [['jobs.md'], true, false],
])('beside a new file, with %j planned and an edit confirmed: %s, it is made: %s', async (planned, also, isMade) => {
  const editing = isMade ? [perStep('jobs.md'), perStep(ticking('tax'))] : [];
  const replies = [plan('Do this. Do that.', ['create file', 'edit'], planned), ...writing('n.txt', 'Hi'), ...editing];
  const options = { files: { ...JOBS, ...FERRIES }, picks: { also_edits: [{ also_edits: also }] } };
  const { changed } = await run('請處理', replies, options);
  expect(Object.keys(changed).toSorted()).toEqual(isMade ? ['jobs.md', 'n.txt'] : ['n.txt']);
});

test('lines that the model only repeats do not undo its changes', async () => {
  const form = perStep([
    { change: 'timeout: 10', to: 'timeout: 30' },
    { change: 'timeout: 10', to: 'timeout: 10' },
  ]);
  const { changed } = await run('請處理', [plan('Set it, and leave the rest.', ['edit'], ['server.yaml']), form]);
  expect(changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 30\n' });
});

test('a new file is written with the totals of its table, and the rows where one figure is below another', async () => {
  const files = { 'stock.csv': 'part,left,least\nbolt,9,5\nnut,2,5\npin,5,5\ncap,0,1\n' };
  const replies = [plan('Write it.', ['create file'], ['stock.csv']), ...writing('n.txt', 'nut, cap')];
  const { requests } = await run('n.txt from stock.csv', replies, { files });
  expect(lastSaid(requests.at(-1))).toMatch(/Total of "left": 16[^]*left is below least only for: nut, cap\n/);
});

test('a text that is said to be made up still gets the file that has its subject', async () => {
  const replies = [plan('Write a ferry poem.', ['create file']), ...writing('n.txt', 'Hi')];
  const picks = { 'to be looked up': [{ what: 'a poem', which_is: 'made up freely' }] };
  const { calls } = await run('ferry poem', replies, { files: FERRIES, picks, weightOf: favouring('song') });
  expect(pathsRead(calls)).toEqual(['c.txt']);
});
