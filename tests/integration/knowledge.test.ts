import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseSkill } from '../../electron/knowledge/skills';
import { estimateMessages, estimateTools } from '../../src/ai/context/tokens';
import { WrenchyError } from '../../src/shared/errors';
import { json } from '../support/guided';
import { call } from '../support/scripted-ollama';
import { promptOf, said, startChat, startServices } from '../support/services';
import { NOTES, tempFolder } from '../support/world';

const BLANK = { folders: [], instructions: '', model: null, serversOff: [], skillsOff: [] };
const skill = (name, description, body = 'Do it.') => `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
const lastPrompt = (chat) => promptOf(chat.ollama.requests.at(-1));
const factsOf = ({ services }) => services.memories.list().map(({ text }) => text);

async function inProject(options, project = {}) {
  const chat = await startChat(options);
  const own = chat.services.projects.save({ ...BLANK, name: 'Garden', ...project });
  return { ...chat, project: own, say: (text) => chat.ask(text, { project: own }) };
}

describe('projects', () => {
  test('each has its own folders while both are in use, and they share the other servers', async () => {
    const services = await startServices({ folders: [tempFolder({ 'a.txt': 'usual' })] });
    const [own, usual] = [
      await services.toolsets.of([tempFolder({ 'a.txt': 'own' })]),
      await services.toolsets.of(undefined),
    ];
    const read = async ({ runner }, path = 'a.txt') =>
      services.calls.result(
        (await runner.call({ server: 'files', tool: 'read_text_file', arguments: { path } })).callId,
      );
    expect((await Promise.all([read(own), read(usual)])).map(({ content }) => content[0].text)).toEqual([
      'own',
      'usual',
    ]);
    expect((await read(own, join(services.settings.get().folders[0], 'a.txt'))).isError).toBe(true);
  });

  test('a name is taken once, and removing one keeps its chats and takes its memories', async () => {
    const { projects, chats, memories } = await startServices();
    const { id } = projects.save({ ...BLANK, name: 'Café' });
    expect(() => projects.save({ ...BLANK, name: ' cafe ' })).toThrow('is taken');
    const { chat } = await chats.begin({ parts: [{ type: 'text', text: 'hi' }], serversOff: [] });
    await chats.update(chat.id, { projectId: id });
    for (const projectId of [id, undefined]) memories.save({ text: 'A fact.', projectId });
    expect([(await chats.list(9, id)).length, (await chats.list(9, 'other')).length]).toEqual([1, 0]);
    projects.remove(id);
    expect([
      (await chats.list(9)).map(({ projectId }) => projectId),
      memories.list().map(({ projectId }) => projectId),
    ]).toEqual([[undefined], [undefined]]);
  });

  test('its instructions are given, and its earlier chats can be searched, and no others', async () => {
    const chat = await inProject(
      { files: NOTES, replies: [call('search_chats', { query: 'which roses' }), 'Albertine.'] },
      { instructions: 'Be brief.' },
    );
    const begin = (text, projectId) =>
      chat.services.chats.begin({ parts: [{ type: 'text', text }], serversOff: [], projectId });
    await begin('We chose Albertine roses.', chat.project.id);
    await begin('We chose Iceberg roses.');
    const { calls } = await chat.say('Which roses did we choose?');
    expect(calls[0].status.sources.map(({ text }) => text)).toEqual(['The user: We chose Albertine roses.']);
    expect(chat.ollama.requests[0].messages[0].content).toContain('Be brief.');
  });
});

describe('memory', () => {
  test("the user's own words are saved and shown, and other words ask first", async () => {
    const replies = [
      call('remember', { fact: 'My vet is Dr Lind.' }),
      call('remember', { fact: 'The gate code is 4417.' }),
      'Noted.',
    ];
    const chat = await inProject({ files: NOTES, replies, approve: () => ({ choice: 'deny' }) });
    const { notices } = await chat.say('remember: my vet is Dr Lind');
    expect([factsOf(chat), notices]).toEqual([['My vet is Dr Lind.'], 'Remembered: My vet is Dr Lind.']);
    expect(chat.asked).toMatchObject([
      { arguments: { fact: 'The gate code is 4417.' }, status: { preview: { caution: 'memory' } } },
    ]);
  });

  test('outside a project nothing is offered or saved, unless the user has asked for that', async () => {
    const chat = await startChat({ files: NOTES, replies: [call('remember', { fact: 'I row' }), 'Oh.'] });
    await chat.ask('I row');
    expect([
      factsOf(chat),
      chat.ollama.requests[0].tools.filter((tool) => /remember|chats|skill/.test(tool.function.name)),
    ]).toEqual([[], []]);
  });

  test('in guided mode a fact is saved in place of the planned edit, but not one that the model made up', async () => {
    const plan = json({
      about: 'Note the vet.',
      changes_something: true,
      do: ['edit'],
      files: ['notes.txt'],
      language: 'English',
    });
    const chat = await inProject({ model: 'tiny:1b', files: NOTES, replies: [plan] });
    chat.ollama.picks = {
      asks_for: [
        {
          asks_for: 'remembering',
          facts: ['My vet is Dr Lind.', 'My vet is Dr Lind, 555.', 'The boiler guy is called Ott.'],
        },
      ],
    };
    const { text, calls } = await chat.say('keep in mind my vet is dr lind');
    expect([text, calls, factsOf(chat)]).toEqual(['I will remember that.', [], ['My vet is Dr Lind.']]);
  });

  test("a request gets the facts that bear on it, none of another project's, and none while memory is off", async () => {
    const chat = await inProject({ replies: ['Dr Lind, the vet.', 'No idea.'] });
    const { memories } = chat.services;
    memories.save({ text: 'My vet is Dr Lind.', projectId: chat.project.id });
    memories.save({ text: 'My vet is Dr Other.', projectId: 'other' });
    memories.save({ text: 'The invoice numbers start at 4000.' });
    expect((await chat.say('Who is my vet?')).text).toContain('Source: Memory');
    expect(lastPrompt(chat).match(/^- .*/gm)).toEqual(['- My vet is Dr Lind.']);
    chat.history.length = 0;
    await chat.ask('Who is my vet?', {
      project: chat.project,
      settings: { toolsOn: true, memory: 'off', modelTests: {} },
    });
    expect(lastPrompt(chat)).not.toContain('Lind');
  });

  test('500 memories and 30 skills add at most 300 tokens to a first request', async () => {
    const chat = await startChat({ files: NOTES, replies: ['Yes.', 'Yes.'] });
    const tokens = async () => {
      chat.history.length = 0;
      await chat.ask('When is the garden watered?');
      const { messages, tools } = chat.ollama.requests.at(-1);
      return estimateMessages(messages) + estimateTools(tools.map((tool) => tool.function));
    };
    const bare = await tokens();
    for (let at = 0; at < 500; at++)
      chat.services.memories.save({ text: `The garden's bed ${at} is watered ${'very '.repeat(at % 20)}early.` });
    const skills = Array.from({ length: 30 }, (_, at) => [
      `water-${at}/SKILL.md`,
      skill(`water-${at}`, 'Says when the garden is watered. '.repeat(25)),
    ]);
    chat.services.skills.add(tempFolder(Object.fromEntries(skills)));
    expect((await tokens()) - bare).toBeLessThanOrEqual(300);
    expect(lastPrompt(chat)).toMatch(/earlier chats[^]*use_skill/);
  });
});

test('a long chat gets notes on what leaves the window, keeps a correction, and recalls the lines that are asked for', async () => {
  const chat = await startChat({ replies: ['Fine.', 'Fine.', 'Pickle.'] });
  const chatter = (turns) =>
    Array.from({ length: turns }, () => [
      said('user', 'Go on.'),
      said('assistant', 'Rain fell on the hills. '.repeat(100)),
    ]).flat();
  chat.history.push(
    said('user', 'My tortoise is called Pickle. She is 31.'),
    said('assistant', 'Nice.'),
    ...chatter(16),
  );
  chat.ollama.picks = { summary: ['Notes:\n- Has a tortoise, aged 31.\n- Has 12 hens.'] };
  const { reply } = await chat.ask('Go on.');
  expect(reply.summary).toMatchObject({
    text: expect.stringMatching(/^- Has a tortoise, aged 31\.(\n- A note\.)?$/),
    before: reply.usage.startsAt,
  });
  reply.summary.text = '- Corrected.';
  chat.history.push(...chatter(16));
  await chat.ask('Go on.');
  expect(lastPrompt(chat)).toContain('- Corrected.\n- A note.');
  expect(lastPrompt(chat)).not.toContain('Pickle');
  await chat.ask('What is the name of my tortoise?');
  expect(lastPrompt(chat)).toContain('The user wrote: My tortoise is called Pickle.');
});

describe('skills', () => {
  const MINUTES = {
    'minutes/SKILL.md': skill('minutes', 'Writes the minutes of a meeting.', 'Start with ATTENDING. See form.md.'),
    'minutes/form.md': 'The form.',
  };

  test('only a name and a description are offered until it is used, and only its own files are read', async () => {
    const replies = [
      call('use_skill', { name: 'minutes' }),
      ...['form.md', '../../mcp.json', 'link.md'].map((file) => call('use_skill', { name: 'minutes', file })),
      'Done.',
    ];
    const chat = await startChat({ files: NOTES, replies });
    const source = tempFolder(MINUTES);
    symlinkSync(join(chat.folder, 'notes.txt'), join(source, 'minutes/link.md'));
    chat.services.skills.add(source);
    const { calls } = await chat.ask('Write the minutes of our meeting');
    expect(promptOf(chat.ollama.requests[0])).toMatch(/^(?![^]*ATTENDING)[^]*- minutes: Writes the minutes/);
    expect(calls.map(({ status }) => (status.state === 'done' ? status.result : status.state))).toEqual([
      'Start with ATTENDING. See form.md.',
      'The form.',
      'failed',
      'failed',
    ]);
  });

  test('a slash calls it, unless the project has it off', async () => {
    const chat = await inProject({ replies: ['No.', 'ATTENDING'] }, { skillsOff: ['minutes'] });
    chat.services.skills.add(tempFolder(MINUTES));
    await chat.say('/minutes of today?');
    expect(lastPrompt(chat)).not.toContain('ATTENDING');
    expect((await chat.ask('/minutes of today?')).notices).toBe('Using the skill minutes.');
    expect(lastPrompt(chat)).toContain('ATTENDING');
  });

  test('a bad one is refused with its cause, and none of its neighbours is added', async () => {
    const { skills } = await startServices();
    expect(() =>
      skills.add(tempFolder({ ...MINUTES, 'bad/SKILL.md': '---\nname: ../up\ndescription: x\n---' })),
    ).toThrow('Its name may have');
    expect(() => skills.add(tempFolder(NOTES))).toThrow('There is no SKILL.md');
    expect(skills.list()).toEqual([]);
  });

  test('any head gives a skill or a cause', () => {
    expect(
      parseSkill('---\r\nname: Tax Return\r\ndescription: >\r\n  Does it.\r\n  Twice.\r\n---\r\nGo.', 'x'),
    ).toEqual({ name: 'tax-return', description: 'Does it. Twice.', body: 'Go.' });
    const line = fc
      .tuple(fc.constantFrom('name: ', 'description: ', '- ', ''), fc.string())
      .map((both) => both.join(''));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        try {
          expect(parseSkill(`---\n${lines.join('\n')}\n---\n`, 'x').name).toMatch(/^[a-z\d-]+$/);
        } catch (error) {
          expect(error).toBeInstanceOf(WrenchyError);
        }
      }),
      { seed: 17, numRuns: 200 },
    );
  });
});
