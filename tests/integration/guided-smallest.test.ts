/** Guided mode's allowances for a model that can't tell files apart, or whose server splits its text wrongly. */
import { expect, test } from 'vitest';
import { json, lastSaid, run } from '../support/guided';
import { MODELS, perStep, plan } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';

const FILES = {
  'a.txt': 'The ferry to the island leaves the harbour at 9:40\n',
  'b.txt': 'Ferry song, second verse\n',
  'c.txt': 'Plum jam: boil for 20 minutes\n',
  'd.txt': 'Ferry postcards bought: 4\n',
};
const QUESTION = 'when does the ferry leave';
const asking = () => [plan('When does the ferry leave?', ['answer'], ['b.txt', 'c.txt']), 'At 9:40.'];
const isTest = (thing) => /boiler|Flour/.test(thing);
const FEEBLE = { weightOf: () => 0, isTooWeak: true };

test('a model with even odds for everything is tested once, and the search model weighs in its place', async () => {
  const { chat, requests, notices } = await run(QUESTION, asking(), { files: FILES, ...FEEBLE });
  expect(promptOf(requests[1])).toContain('9:40');
  expect(promptOf(requests[1])).not.toContain('Plum');
  expect(lastSaid(requests[1])).not.toContain('could not find');
  expect(chat.ollama.pickings).toEqual([]);
  expect(notices).toContain('poor at telling files apart');
  expect(chat.ollama.weighings.map(isTest)).toEqual([false, false, false, true, true]);

  chat.ollama.replies.push(...asking());
  expect((await chat.ask(QUESTION)).notices).toBe('');
  expect(chat.ollama.weighings).toHaveLength(5);
});

test('a model that is undecided about these files, and passes the test, goes on weighing', async () => {
  const weightOf = () => 0;
  const { chat, notices } = await run(QUESTION, asking(), { files: FILES, weightOf });
  expect([notices, chat.ollama.weighings.filter((thing) => !isTest(thing)).length]).toEqual(['', 4]);
});

test('its change can be only to a line that has a word of its own step', async () => {
  const files = { 'list.txt': 'oat milk\ncoffee\ngreen tea\ntomatoes\n' };
  const replies = [plan('Remove the coffee.', ['edit'], ['list.txt']), perStep([{ delete: 'coffee' }])];
  const picks = { changes: [{ changes: ['Remove the coffee'] }] };
  const { changed, requests } = await run('請處理', replies, { files, picks, ...FEEBLE });
  const forms = Object.values(requests[1].format.properties)[0].items.anyOf;
  expect(forms.find(({ properties }) => properties.delete).properties.delete.enum).toEqual(['coffee']);
  expect(changed).toEqual({ 'list.txt': 'oat milk\ngreen tea\ntomatoes\n' });
});

test('its new text ends where it begins to copy out what it has read', async () => {
  const replies = [
    plan('Note when the ferry leaves.', ['create file'], ['a.txt']),
    json({ path: 'note.txt' }),
    'At 9:40.\n\n[Read a.txt]\nThe ferry',
  ];
  const { changed } = await run('ferry leaves → note.txt', replies, { files: FILES, ...FEEBLE });
  expect(changed).toEqual({ 'note.txt': 'At 9:40.\n' });
});

test.each([
  ['default', '{"about":"When is the boiler engineer coming? What is his number?","changes_something":false,'],
  ['smollm', '{"about": "When is the boiler engineer coming? What is his number?", "changes_something": false,'],
])('with the splitting rules %j, the first example begins %s', async (pre, start) => {
  const chat = await startChat({ model: 'tiny:1b', files: FILES, replies: [plan('Hello.', ['answer'], []), 'Hello.'] });
  const fields = { 'tokenizer.ggml.model': 'gpt2', 'tokenizer.ggml.pre': pre };
  chat.ollama.models['tiny:1b'] = { ...MODELS['tiny:1b'], fields };
  await chat.ask('請處理');
  expect(chat.ollama.requests[0].messages[2].content.slice(0, start.length)).toBe(start);
});
