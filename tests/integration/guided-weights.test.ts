/** Guided mode where the server gives likelihoods, so that files and lines are weighed. */
import { expect, test } from 'vitest';
import { json, lastSaid, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';
import { promptOf } from '../support/services';

const favouring =
  (...words) =>
  (thing) =>
    words.some((word) => thing.includes(word)) ? 2 : -4;
const pathsRead = (calls) => calls.flatMap(({ name, arguments: { path } }) => (name.startsWith('read') ? path : []));
const FERRIES = { 'a.txt': 'Ferry fares: 12\n', 'b.txt': 'Ferry leaves 9:40\n', 'c.txt': 'Ferry song\n' };

test('the file that weighs most is read in place of the one in the plan, and the answer gets a clean page', async () => {
  const replies = [plan('When is the ferry?', ['answer'], ['c.txt']), 'At 9:40.'];
  const { calls, requests } = await run('ferry when', replies, { files: FERRIES, weightOf: favouring('leaves') });
  expect(pathsRead(calls)).toEqual(['b.txt']);
  expect(promptOf(requests[1])).toContain('Ferry leaves 9:40');
  expect(promptOf(requests[1])).not.toMatch(/song|fares/);
});

test('a question about several files keeps the best matches that weigh little', async () => {
  const replies = [plan('When is the ferry?', ['answer'], ['b.txt', 'c.txt']), 'At 9:40.'];
  const { calls } = await run('ferry when', replies, { files: FERRIES, weightOf: favouring('leaves') });
  expect([pathsRead(calls).length, pathsRead(calls).at(-1)]).toEqual([3, 'b.txt']);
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

test('a deletion leaves the files that the model only went on to', async () => {
  const replies = [plan('Delete the fares.', ['delete file']), json({ fitting: ['a.txt', 'b.txt', 'c.txt'] })];
  const { changed } = await run('請處理', replies, { files: FERRIES, weightOf: favouring('fares') });
  expect(changed).toEqual({ 'a.txt': null });
});

test('a list of files that fills its form comes with a notice', async () => {
  const names = Array.from({ length: 6 }, (_, at) => `${at}.bin`);
  const files = Object.fromEntries(names.map((name) => [name, name]));
  const fitting = json({ fitting: names.slice(0, 4) });
  const replies = [plan('Delete them.', ['delete file'], ['0.bin']), fitting, json({ noun: 'them', number: 'plural' })];
  expect((await run('請處理', replies, { files })).notices).toContain('check whether any are left');
});

test.each([
  [['jobs.md', 'a.txt'], true, true],
  [['jobs.md', 'a.txt'], false, false],
  [['jobs.md'], true, false],
])('beside a new file, with %j planned and an edit confirmed: %s, it is made: %s', async (planned, also, isMade) => {
  const editing = isMade ? [perStep('jobs.md'), perStep(ticking('tax'))] : [];
  const replies = [plan('Do both.', ['create file', 'edit'], planned), ...writing('n.txt', 'Hi'), ...editing];
  const options = { files: { ...JOBS, ...FERRIES }, picks: { also_edits: [{ also_edits: also }] } };
  const { changed } = await run('請處理', replies, options);
  expect(Object.keys(changed).toSorted()).toEqual(isMade ? ['jobs.md', 'n.txt'] : ['n.txt']);
});
