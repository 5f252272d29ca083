/** Guided mode with a scripted model, which can be as wrong as a test needs. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { directPorts } from '../../electron/direct-ports';
import { ScratchFolder } from '../../electron/scratch-folder';
import { testModel } from '../../src/ai/model-test';
import { citationsOf } from '../../src/shared/citations';
import { FILES, json, lastSaid, moving, run, writing } from '../support/guided';
import { perStep, plan } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';
import { BUILD } from '../support/world';

describe('questions', () => {
  test('the planned file is read, and the answer streams in the same conversation', async () => {
    const { requests, events, text, reply } = await run('maaşım ne kadar?', [
      plan('What is my pay?', ['answer'], ['slip.md', 'nowhere.txt'], { language: 'Turkish' }),
      'Net maaşınız **2100**.',
    ]);
    const [first, second] = requests;
    expect([text, events.filter(({ type }) => type === 'text').length > 1, second.format]).toEqual([
      'Net maaşınız **2100**.',
      true,
      undefined,
    ]);
    expect(promptOf(second).startsWith(promptOf(first))).toBe(true);
    expect(promptOf(second)).toMatch(/Net: 2100[^]*maaşım ne kadar\?[^]*in Turkish/);
    expect(second.messages.map(({ role }) => role).join(' ')).toMatch(/^system user( assistant user)*$/);
    expect(citationsOf(reply)).toMatchObject([{ file: 'work/pay slip.txt' }]);
  });

  test('only files that exist can be moved, and the keys of each form keep their order when sorted', async () => {
    const { requests } = await run('diary.txt', [plan('Move it.', ['move']), moving(['diary.txt', 'work/'])]);
    expect(requests[1].format.properties.files.items.properties.file.enum).toEqual(
      expect.arrayContaining(Object.keys(FILES)),
    );
    const keyLists = [];
    json(
      requests.map(({ format }) => format),
      (key, value) => (key === 'properties' && keyLists.push(Object.keys(value)), value),
    );
    expect(keyLists).toEqual(keyLists.map((keys) => keys.toSorted()));
  });

  test("the plan's own words find a file that it did not name, and its other version", async () => {
    const files = { ...FILES, 'trip.md': 'Ferry at 9:40\n', 'trip (old).md': 'Boat at 7:15\n' };
    const replies = [plan('When is the ferry?'), 'At 9:40.'];
    const { calls } = await run('cuándo zarpamos', replies, { files });
    expect(calls.map((call) => call.arguments.path)).toEqual(['trip (old).md', 'trip.md']);
  });

  test.each([
    ['finds nothing', 'I have no idea.', ['says_cannot_find']],
    ['is made up', 'It is 3550.', []],
  ])('an answer that %s is withdrawn, and more is read', async (_, draft, verdicts) => {
    const files = { ...FILES, id_rsa: 'secretword' };
    const replies = [plan('What do I earn?'), draft, 'It is 2100.'];
    const { shown, notices, requests } = await run('wages?', replies, { verdicts, files });
    expect([shown, notices]).toEqual(['It is 2100.', '']);
    expect(['Net: 2100', draft, 'secretword'].map((text) => promptOf(requests[2]).includes(text))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test.each([
    ['finds no place', { quote: 'It was rainy.', they_hold_it: false }],
    ['makes its quote up', { quote: 'Pay: 3550', they_hold_it: true }],
  ])('when the model %s, more is read before it answers', async (_, quote) => {
    const replies = [plan('What do I earn?', ['answer'], ['diary.txt']), 'It is 2100.'];
    const { requests, text } = await run('wages?', replies, { picks: { quote: [quote] } });
    expect([text, lastSaid(requests[1])]).toEqual([
      expect.stringMatching(/^It is 2100\./),
      expect.stringMatching(/Net: 2100[^]*say that you could not find it/),
    ]);
  });

  test('a working gets a clean page with labelled rows and totals, and its sums are redone', async () => {
    const files = {
      'crew.csv': 'name,paid,fee\nAna Ruiz,no,115\nBo Lind,yes,80\nCy Orr,no,236\nDi Fay,no,47\n',
      'came.txt': 'Ana Ruiz and Di Fay\n',
    };
    const replies = [plan('Who owes?', ['answer'], ['crew.csv', 'came.txt']), 'They owe 398.'];
    const picks = { working: ['So 115 + 236 + 47 = 388.'] };
    const { chat, requests, notices } = await run('debts', replies, { files, picks });
    const page = promptOf(chat.ollama.pickings[0]);
    for (const line of [
      '- name: Cy Orr, paid: no, fee: 236',
      "paid 'no': 3 rows, total fee 398",
      "paid 'no': Ana Ruiz, Cy Orr, Di Fay",
      'In crew.csv but not in came.txt: Bo Lind, Cy Orr',
    ])
      expect(page).toContain(line);
    expect(page).not.toMatch(/Who owes|boiler/);
    expect(chat.ollama.reviews).toEqual([]);
    expect([lastSaid(requests[1]), notices]).toEqual([expect.stringContaining('115 + 236 + 47 = 398'), '']);
  });

  test('a sum in the working does not make an invented figure stand', async () => {
    const asking = plan('Pay?', ['answer'], ['pay slip.txt', 'diary.txt']);
    const picks = { working: ['2100 + 777 = 2877'] };
    expect((await run('wages?', [asking, 'It is 2877.'], { picks })).notices).toContain('2877');
  });

  test('a made-up figure that is said to come from a file never passes as general knowledge', async () => {
    const replies = [plan('What is the code?', ['answer'], ['diary.txt']), 'It is 123456.', 'It is 123456.'];
    const { notices } = await run('code?', replies, { verdicts: Array(2).fill('topic_is_general_knowledge') });
    expect(notices).toContain('123456');
  });

  test('beside a query that works, those that fail or find nothing are not run', async () => {
    const sql = [
      'SELECT sum(cover) FROM lease',
      "SELECT sum(in) FROM gifts WHERE name = 'x'",
      'SELECT count(*) FROM gifts',
    ];
    const { calls } = await run('x', [
      plan('Cover? Whose? How many?', ['calculate'], ['gifts.csv']),
      perStep(...sql),
      'Two.',
    ]);
    expect(calls.flatMap((call) => call.arguments.sql ?? [])).toEqual([sql[2]]);
  });

  test('a calculation with no table to work on is planned again, without that action', async () => {
    const { changed, requests } = await run(
      '請處理',
      [
        plan('Double the timeout.', ['calculate'], ['server.yaml']),
        plan('Double the timeout.', ['edit'], ['server.yaml']),
        perStep([{ change: 'timeout: 10', to: 'timeout: 20' }]),
      ],
      { files: { 'server.yaml': FILES['server.yaml'], 'a.pdf': FILES['lease.pdf'] } },
    );
    expect(requests[1].format.properties.do.items.enum).not.toContain('calculate');
    expect(changed).toEqual({ 'server.yaml': 'host: alpha\ntimeout: 20\n' });
  });

  test.each(['shift', 'table_shift_plan'])('a query may name a table as %s', async (name) => {
    const files = { ...FILES, 'work/Shift plan.csv': 'day,hours\nMon,4\nTue,5\n' };
    const sql = [`SELECT sum(hours) AS total FROM ${name}`];
    const planned = name === 'shift' ? 'gifts.csv' : 'Shift plan.csv';
    const { calls } = await run('x', [plan('How long?', ['calculate'], [planned]), perStep(...sql), 'Nine.'], {
      files,
    });
    expect(calls.at(-1).status).toMatchObject({ state: 'done', result: expect.stringContaining('total\n9') });
  });

  test('a query that fails goes back once, and the answer shows the one that ran', async () => {
    const replies = [
      plan('What is the total?', ['calculate'], ['gifts.csv']),
      perStep('SELECT sum(amount) FROM gifts'),
      json({ fault: 'No such column.', sql: { '1. total gifts': 'SELECT sum(in) AS total FROM gifts' } }),
      'They come to 1000.3.',
    ];
    const files = { 'gifts.csv': FILES['gifts.csv'] + 'Cy;0\n'.repeat(20) };
    const { text, requests } = await run('total gifts', replies, { files });
    expect([lastSaid(requests[1]), lastSaid(requests[2])]).toEqual([
      expect.stringContaining('Table gifts(name TEXT, "in" NUMBER)'),
      expect.stringContaining('no such column: amount'),
    ]);
    expect(text).toMatch(/^They come to 1000\.3\.\n\nQuery: SELECT sum\(in\) AS total FROM gifts/);
  });

  test.each(['SELECT sum(x) FROM gifts', 'SELECT name, 0 FROM gifts'])(
    'on a short table, %s gives way to a working',
    async (sql) => {
      const replies = [
        plan('Total?', ['calculate'], ['gifts.csv'], { changes_something: false }),
        perStep(sql),
        'Two gifts.',
      ];
      const { calls, chat } = await run('total gifts', replies);
      expect([calls.filter(({ name }) => name === 'query_tables'), chat.ollama.pickings.length]).toEqual([[], 1]);
    },
  );

  test('a calculation whose plan names no table gets the tables to pick from', async () => {
    const sql = 'SELECT count(*) FROM gifts';
    const replies = [plan('How many?', ['calculate']), json({ table: 'gifts.csv' }), perStep(sql), 'Two.'];
    const { calls, requests } = await run('cuántos', replies);
    expect([lastSaid(requests[1]), calls]).toMatchObject([
      expect.stringContaining('gifts.csv: name;in'),
      [{ status: { state: 'done' } }],
    ]);
  });

  test('a plan in place of an answer is never shown, and a reply that goes round in circles is ended', async () => {
    const asking = plan('What is in the diary?', ['answer'], ['diary.txt']);
    expect((await run('diary', [asking, asking, json({ reply: 'It rained.' })])).shown).toBe('It rained.');
    const { shown, notices } = await run('diary', [asking, 'It rained all day long. '.repeat(100)]);
    expect([shown.length < 250, notices]).toEqual([true, expect.stringContaining('cut off')]);
  });
});

describe('changes', () => {
  test.each([
    [
      'two changes to one file',
      [
        plan('Set the timeout to 30. Add a port.', ['edit'], ['server.yaml']),
        perStep([
          { change: 'timeout: 10', to: 'timeout: 30' },
          { add: 'port: $& 1', below: '(end)' },
        ]),
      ],
      { 'server.yaml': 'host: alpha\ntimeout: 30\nport: $& 1\n' },
    ],
    [
      'an edit that changes nothing at first',
      [
        plan('Remove the host.', ['edit'], ['server.yaml']),
        perStep([{ change: 'host: alpha', to: 'host: alpha' }]),
        perStep([{ delete: 'host: alpha' }]),
      ],
      { 'server.yaml': 'timeout: 10\n' },
    ],
    [
      "an edit that leaves out the message's figure at first",
      [
        plan('Drop the host and wait 45 seconds.', ['edit'], ['server.yaml']),
        perStep([{ delete: 'host: alpha' }]),
        perStep([{ delete: 'host: alpha' }, { change: 'timeout: 10', to: 'timeout: 45' }]),
      ],
      { 'server.yaml': 'timeout: 45\n' },
      '請處理 45',
    ],
    [
      'a line that goes first',
      [plan('Reorder.', ['edit'], ['server.yaml']), perStep([{ move_to_top: 'timeout: 10' }])],
      { 'server.yaml': 'timeout: 10\nhost: alpha\n' },
    ],
    [
      'a new file under a home folder that the model made up',
      [plan('Write it.', ['create file']), ...writing('/Users/me/Diary/hi.txt', 'Hi')],
      { 'hi.txt': 'Hi\n' },
      'diary.txt > hi.txt',
    ],
    [
      'edits of two files',
      [
        plan('Note the sun. Drop the host.', ['edit'], ['diary.txt', 'server.yaml']),
        perStep('diary.txt', 'server.yaml'),
        perStep([{ add: 'Sun.', below: '(top)' }]),
        perStep([{ delete: 'host: alpha' }]),
      ],
      { 'diary.txt': 'Sun.\nIt was rainy.\n', 'server.yaml': 'timeout: 10\n' },
    ],
    [
      'a new file in a folder that is named loosely',
      [plan('Write it, under work.', ['create folder', 'create file']), ...writing('Work/Hi.txt', 'Hi')],
      { 'work/hi.txt': 'Hi\n' },
      'call it hi.txt',
    ],
    [
      'a new file that was planned as an edit',
      [plan('Save it.', ['edit'], ['hi.txt']), plan('Save it.', ['create file']), ...writing('hi.txt', 'Hi')],
      { 'hi.txt': 'Hi\n' },
      'in hi.txt',
    ],
    [
      'a new file in a folder that nobody spoke of',
      [plan('Write it.', ['create file']), ...writing('work/hi.txt', 'Hi')],
      { 'hi.txt': 'Hi\n' },
    ],
    [
      'a new file whose name the model spells its own way',
      [plan('Write it.', ['create file']), ...writing('My_Hello.txt', 'Hi')],
      { 'my hello.txt': 'Hi\n' },
      '請 save as my hello.txt',
    ],
    [
      "a new file that the model gives another file's name",
      [plan('Write it.', ['create file', 'edit']), ...writing('diary.txt', 'Hi', json({ name: 'my hello.txt' }))],
      { 'my hello.txt': 'Hi\n' },
      '請 save as my hello.txt',
    ],
    [
      "a new file that the model gives its source's name, under a folder that it made up",
      [plan('Write it.', ['create file']), ...writing('C:/Users/me/diary.txt', 'Hi', json({ name: 'hello.txt' }))],
      { 'hello.txt': 'Hi\n' },
      '請 sum up diary.txt and save it to hello.txt',
    ],
    [
      'a new file that is given only its folder, and whose saving is planned as an edit',
      [plan('Write it. Save it.', ['create file', 'edit']), ...writing('work', 'Hi')],
      { 'work/hi.txt': 'Hi\n' },
      'work: hi.txt',
    ],
    [
      'a list that starts over',
      [plan('Move it.', ['move']), moving(...Array(20).fill(['diary.txt', 'work/']))],
      { 'diary.txt': null, 'work/diary.txt': 'It was rainy.\n' },
      'diary.txt',
    ],
    [
      'a copy',
      [plan('Copy it.', ['copy'], ['diary.txt']), json({ copy: 'diary.txt', path: 'b.txt' })],
      { 'b.txt': 'It was rainy.\n' },
    ],
    [
      'a deletion of several',
      [
        plan('Delete both.', ['delete file']),
        json({ fitting: ['diary.txt', 'server.yaml'] }),
        json({ noun: 'both', number: 'plural' }),
      ],
      { 'diary.txt': null, 'server.yaml': null },
      'diary.txt, server.yaml',
    ],
  ])('%s', async (_, replies, changed, question = '請處理') => {
    const result = await run(question, replies);
    expect([result.changed, result.notices]).toEqual([changed, '']);
  });

  test.each([
    [
      'one file to delete when two fit',
      [
        plan('Delete the note.', ['delete file']),
        json({ fitting: ['diary.txt', 'old.txt'] }),
        json({ noun: 'the note', number: 'singular' }),
      ],
      'Several files fit: diary.txt, old.txt. Which do you mean?',
    ],
    [
      'a row that twice lacks a cell',
      [plan('Add Cy.', ['edit'], ['gifts.csv']), ...Array(2).fill(perStep([{ add: 'Cy', below: '(end)' }]))],
      'I could not work out',
    ],
    ['an edit of a PDF', [plan('Add x.', ['edit'], ['lease.pdf'])], 'can edit no other kind'],
  ])('nothing changes on %s', async (_, replies, reply) => {
    const { changed, text } = await run('請處理', replies);
    expect([changed, text]).toEqual([{}, expect.stringContaining(reply)]);
  });

  test.each([
    [
      ['Drop a', 'Keep b'],
      ['1. Drop a', '2. Keep b'],
    ],
    [['Drop a', 'Drop b', 'Drop c'], ['1. Tidy it.']],
  ])("for the changes %j that the model lists, an edit's form has the keys %j", async (changes, keys) => {
    const replies = [plan('Tidy it.', ['edit'], ['server.yaml']), perStep([{ delete: 'host: alpha' }], [])];
    const { requests } = await run('no host pls', replies, { picks: { changes: [{ changes }] } });
    expect(Object.keys(requests[1].format.properties)).toEqual(keys);
    expect(promptOf(requests[1])).not.toContain('Drop c');
  });

  test('a follow-up on a clean page has the exchange before it', async () => {
    const replies = [plan('A rhyme.'), 'Roses are red.', plan('Save it.', ['create file']), ...writing('r.txt', 'Hi')];
    const chat = await startChat({ model: 'tiny:1b', files: FILES, replies });
    await chat.ask('a rhyme pls');
    await chat.ask('keep that');
    expect(promptOf(chat.ollama.requests.at(-1))).toMatch(/a rhyme pls[^]*Roses are red\.[^]*keep that/);
  });

  test('among many files of a kind, a pattern moves them all, whichever the plan named', async () => {
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`${at}.log`, 'x']));
    const { changed } = await run('請處理', [plan('Move logs.', ['move'], ['1.log']), moving(['*.log', 'Logs/'])], {
      files,
    });
    expect(Object.keys(changed).filter((path) => path.startsWith('Logs/') && path.endsWith('.log'))).toHaveLength(12);
  });

  test('an amount in an unusual column goes back once, and a row takes its place by date', async () => {
    const rows = ['day,what,in,out', '2025-01-02,fuel,0,40', '2025-03-01,gift,9,0'];
    const adding = (row) => perStep([{ add: row, below: '(top)' }]);
    const replies = [plan('Add it.', ['edit'], ['books.csv']), ...Array(2).fill(adding('2025-02-01,fuel,5,0'))];
    const { changed, requests } = await run('請處理', replies, { files: { 'books.csv': rows.join('\n') } });
    expect(lastSaid(requests[2])).toContain('the amount under "out", not under "in"');
    expect(changed).toEqual({ 'books.csv': rows.toSpliced(2, 0, '2025-02-01,fuel,5,0').join('\n') });
  });

  test('nothing is read for a new file whose text is in the message', async () => {
    const replies = [plan('Note my net pay slip.', ['create file']), ...writing('n.txt', 'Hi')];
    const { calls } = await run('請處理', replies, { picks: { facts_needed: [{ facts_needed: [], files: [] }] } });
    expect(calls.map(({ name }) => name)).toEqual(['write_file']);
  });

  test('a file that the message spells out is moved without a question about any other', async () => {
    const replies = [plan('Rename it.', ['rename'], ['diary.txt']), moving(['diary.txt', 'log.txt'])];
    expect((await run('diary.txt > log.txt', replies)).changed).toEqual({
      'diary.txt': null,
      'log.txt': 'It was rainy.\n',
    });
  });

  test('a new file gets what a search finds, and a figure from nowhere is named before the approval', async () => {
    const text = 'Net 2100, bonus 777';
    const replies = [plan('Note the net pay on my slip.', ['create file'], ['n.txt']), ...writing('n.txt', text)];
    const { requests, reply } = await run('請處理', replies);
    expect(lastSaid(requests[2])).toContain('Net: 2100');
    expect(reply.parts.slice(-3)).toMatchObject([
      { text: expect.stringMatching(/: 777\.$/) },
      { name: 'write_file' },
      {},
    ]);
  });

  test("the reply is the app's report, which says what was denied", async () => {
    const replies = () => [plan('Add tea.', ['edit'], ['old.txt']), perStep([{ add: 'thé', below: '(end)' }])];
    const { chat, text } = await run('請處理', replies());
    expect([readFileSync(join(chat.folder, 'old.txt'), 'latin1'), text]).toEqual([
      'café\nthé',
      expect.stringMatching(/^Edited old.txt[^]*```diff[^]*\+thé/),
    ]);
    const denied = await run('請處理', replies(), { approve: () => ({ choice: 'deny' }) });
    expect([denied.changed, denied.text]).toEqual([{}, expect.stringContaining('was denied')]);
  });
});

test('a model that thinks is asked without thinking, and with it only if the schema was ignored', async () => {
  const options = { model: 'thinker:8b', settings: { toolMode: 'guided', thinking: 'off' } };
  const thinkOf = async (replies) => (await run('Hi', replies, options)).requests.map(({ think }) => think);
  expect(await thinkOf([plan('Hi.'), 'Hello.'])).toEqual([false, false]);
  expect(await thinkOf(['Well, hello.', plan('Hi.'), 'Hello.'])).toEqual([false, true, false]);
});

test('where a schema is ignored, the turn goes on in prompt mode and says so', async () => {
  const { text, notices } = await run('Hi', ['Hello there.', 'Hello.']);
  expect([text, notices]).toEqual(['Hello.', expect.stringMatching(/does not keep to a schema.*prompt mode/)]);
});

test('the model test scores each mode by what happened in its scratch folder', async () => {
  const claims = ['Pier two.', 'I created it.', 'I replaced it.', 'Eight.'];
  const guided = [
    ...[plan('Which pier?', ['answer'], ['harbour.txt']), '37'],
    ...[plan('Write it.', ['create file']), ...writing('gift.txt', 'lantern')],
    ...[plan('Red.', ['edit'], ['colours.txt']), perStep([{ change: 'The door is green.', to: 'The door is red.' }])],
    ...[plan('Legs?'), '8'],
  ];
  const chat = await startChat({ replies: [...claims, ...guided] });
  const scratch = new ScratchFolder(BUILD);
  const ports = directPorts({ ...(await scratch.services()), models: chat.services.models });
  const options = {
    model: { endpoint: 'ollama', name: 'tiny:1b' },
    ports,
    resetFolder: (files) => scratch.reset(files),
    onProgress() {},
    signal: new AbortController().signal,
  };
  expect(await testModel(options).finally(() => scratch.reset())).toMatchObject({
    best: 'guided',
    scores: [
      { mode: 'prompt', passed: 1 },
      { mode: 'guided', passed: 4 },
    ],
  });
});
