import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadDriver } from '../../electron/system/sqlite';
import { docxOf, lockedOfficeFile, pdfOf, xlsxOf } from '../support/documents';
import { embeddingOllama } from '../support/embedding-ollama';
import { scanOf } from '../support/pages';
import { startServices } from '../support/services';
import { BUILD, NOTES, tempFolder } from '../support/world';

const FILLER = 'The weather was mild and nothing else happened.\n'.repeat(20);
const FILES = {
  ...NOTES,
  'home/lease.pdf': pdfOf([FILLER, 'The deposit is 2,400 euros.', FILLER]),
  'home/letter.docx': docxOf(['Dear tenant,', 'Park the automobile behind the house.']),
  'budget.xlsx': xlsxOf({
    Cover: [['Budget']],
    Costs: [
      ['Item', 'Cost'],
      ['Boiler', 950],
      ['Paint', 80.5],
    ],
  }),
};
const manyPdfs = (amount) =>
  Object.fromEntries(Array.from({ length: amount }, (_, at) => [`${at}.pdf`, pdfOf([FILLER, `Invoice number ${at}`])]));
const newIndex = () => join(tempFolder({}, 'home'), 'documents.db');

async function serve(folders, { index = newIndex(), host = '', model = 'off' } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [join(BUILD, 'documents-server.js'), ...[folders].flat()];
  const env = {
    WRENCHY_INDEX: index,
    WRENCHY_OCR: join(dirname(index), 'ocr'),
    OLLAMA_HOST: host,
    WRENCHY_SEARCH_MODEL: model,
  };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(() => client.close());
  const call = async (name, values, options) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: values },
      undefined,
      options,
    );
    return { ...structuredContent, [isError ? 'error' : 'text']: content[0].text };
  };
  const search = (query, more, options) => call('search_documents', { query, ...more }, options);
  return {
    call,
    search,
    read: (path, more) => call('read_document', { path, ...more }),
    found: async (query, more) => (await search(query, more)).sources.map(({ file }) => file),
    close: () => client.close(),
  };
}

test('runs with every chosen folder, without asking, and indexes nothing before a search', async () => {
  const folder = tempFolder(FILES);
  const { runner, calls, home } = await startServices({ folders: [folder] });
  const values = { path: 'budget.xlsx', operation: 'sum', column: 'Cost' };
  const { callId } = await runner.call({ server: 'documents', tool: 'query_table', arguments: values }, {});
  const text = 'The sum of Cost is 1,030.5 (2 rows of budget.xlsx, sheet Costs).';
  expect((await calls.result(callId)).structuredContent.sources).toEqual([
    { path: join(folder, 'budget.xlsx'), file: 'budget.xlsx', sheet: 'Costs', text },
  ]);
  expect(fs.existsSync(join(home, 'documents.db'))).toBe(false);
});

describe('tables', () => {
  test('query_tables describes, cites and follows a change to the file', async () => {
    const folder = tempFolder({ ...FILES, 'fees.csv': 'Name,Fee\nAna,5\n' });
    const { call } = await serve(folder);
    const paths = ['budget.xlsx', 'fees.csv'];
    expect((await call('query_tables', { paths })).tables).toMatchObject([
      { name: 'budget', rows: 2 },
      { name: 'fees' },
    ]);
    fs.writeFileSync(join(folder, 'fees.csv'), 'Name,Fee\nAna,7\n');
    const text = 'n\n1044.5';
    expect(await call('query_tables', { paths, sql: 'SELECT sum(Cost + Fee) AS n FROM budget, fees' })).toEqual({
      text,
      columns: ['n'],
      rows: [[1044.5]],
      sources: [
        { path: join(folder, 'budget.xlsx'), file: 'budget.xlsx', sheet: 'Costs', text },
        { path: join(folder, 'fees.csv'), file: 'fees.csv', line: 2, text },
      ],
    });
    expect((await call('query_tables', { paths: [], sql: 'SELECT * FROM fees' })).error).toBe(
      'SQL error: no such table: fees\nGive its file in paths.',
    );
  });

  test('query_table names an argument that it does not know', async () => {
    const { call } = await serve(tempFolder(FILES));
    expect((await call('query_table', { path: 'budget.xlsx', operation: 'rows', order_by: 'Cost' })).error).toContain(
      'query_table has no argument "order_by".',
    );
  });
});

describe('read_document', () => {
  test('gives a file, a page or a sheet', async () => {
    const { read } = await serve(tempFolder({ ...FILES, 'empty.txt': '' }));
    expect((await read('home/lease.pdf', { page: 0, sheet: 'x' })).sources.map(({ page }) => page)).toEqual([1, 2, 3]);
    expect((await read('home/lease.pdf', { page: 2 })).text).toBe(
      'home/lease.pdf (3 pages):\n[page 2]\nThe deposit is 2,400 euros.',
    );
    expect((await read('budget.xlsx', { sheet: 'costs', page: 1 })).text).toBe(
      'budget.xlsx:\n[sheet Costs]\nItem | Cost\nBoiler | 950\nPaint | 80.5',
    );
    expect((await read('empty.txt')).text).toBe('empty.txt is empty.');
    expect((await read('home/lease.pdf', { page: 4 })).error).toBe('home/lease.pdf has no page 4. It has 3 pages.');
    expect((await read('budget.xlsx', { sheet: 'x' })).error).toContain('Its sheets are: Cover, Costs.');
    expect((await read('home')).error).toContain('home is a folder');
    expect((await read('nothing.pdf')).error).toContain('nothing.pdf does not exist');
  });

  test('gives a long file in pieces, or the passages that match', async () => {
    const whole = `${FILLER.repeat(30)}The key is under the mat.\n`;
    const folder = tempFolder({ 'log.txt': whole });
    const { read } = await serve(folder);
    const [first, second] = [await read('log.txt'), await read('log.txt', { page: 2 })];
    expect(first.text).toMatch(/read on with page 2\.\)$/);
    expect(second.text).toMatch(/^log.txt, from line 501:[^]*mat\.$/);
    expect(first.sources[0].text + second.sources[0].text).toBe(whole);
    const [best] = (await read('log.txt', { query: 'Where is the key?' })).sources;
    expect(best.line + best.text.split('\n').indexOf('The key is under the mat.')).toBe(601);
    fs.writeFileSync(join(folder, 'log.txt'), 'Cleared');
    expect((await read('log.txt')).text).toContain('Cleared');
  });

  test('every sheet of a long workbook can be reached by reading on', async () => {
    const { read } = await serve(
      tempFolder({ 'a.xlsx': xlsxOf({ A: [[FILLER.repeat(20)]], B: [[FILLER.repeat(20)]] }) }),
    );
    expect((await read('a.xlsx')).text).toContain('read on with page 2');
    expect((await read('a.xlsx', { page: 2 })).sources).toMatchObject([{ sheet: 'B' }]);
  });
});

describe('search_documents', () => {
  test('cites the page, sheet or line', async () => {
    const folder = tempFolder(FILES);
    const { search, found } = await serve(folder);
    expect(await search('How much is the deposit?')).toEqual({
      text: '[home/lease.pdf, page 2]\nThe deposit is 2,400 euros.',
      sources: [
        {
          path: join(folder, 'home', 'lease.pdf'),
          file: 'home/lease.pdf',
          page: 2,
          text: 'The deposit is 2,400 euros.',
        },
      ],
    });
    expect((await search('boilers')).text).toMatch(/^\[budget.xlsx, sheet Costs\]/);
    expect((await search('gate code')).text).toMatch(/^\[notes.txt, line 1\]/);
    expect(await found('letter')).toEqual(['home/letter.docx']);
    expect(await found('weather', { limit: 2 })).toHaveLength(2);
    expect(await found('plumber tenant', { path: 'home' })).toEqual(['home/letter.docx']);
    expect(await found('plumber tenant', { path: 'notes.txt' })).toEqual(['notes.txt']);
    expect(await found('"plumber* NEAR( name: OR')).toEqual(['notes.txt']);
    expect((await search('zebra')).text).toBe('No passage matches "zebra". Try other words.');
    expect((await search('?')).error).toContain('no word or number');
  });

  test('common words still count beside a rare one, and fill up the results', async () => {
    const { found } = await serve(
      tempFolder({
        'diary.txt': FILLER.repeat(1100),
        'other.txt': 'Sunny days in the hills.\n'.repeat(50_000),
        'a.txt': 'zebra crossing',
        'b.txt': 'zebra weather',
      }),
    );
    expect(await found('zebra weather', { limit: 3 })).toEqual(['b.txt', 'a.txt', 'diary.txt']);
  });

  test('skips hidden folders, packages and placeholders, and says what it could not read', async () => {
    const skipped = ['.git/a.txt', 'node_modules/a/a.txt', '.env', '~$letter.docx', 'song.mp3'];
    const folder = tempFolder({
      ...Object.fromEntries(skipped.map((path) => [path, 'plumber'])),
      ...NOTES,
      'program.bin': Buffer.alloc(100),
      'locked.docx': lockedOfficeFile(),
      'online.pdf': '',
    });
    // A sparse file has a size and no blocks, as a placeholder does. Windows would fill it.
    fs.truncateSync(join(folder, 'online.pdf'), 1e6);
    const online = fs.statSync(join(folder, 'online.pdf')).blocks === 0 ? 'is stored online only' : 'is damaged';
    const { search } = await serve(folder);
    for (const { sources, text } of [await search('plumber'), await search('plumber')]) {
      expect(sources.map(({ file }) => file)).toEqual(['notes.txt']);
      expect(text.split('\n').at(-1)).toBe(
        `Not searched: locked.docx is locked with a password; online.pdf ${online}.`,
      );
    }
    expect((await search('plumber', { path: '.git' })).error).toContain('is not searched');
  });

  test('notices new, changed, moved and deleted files, also those from while it was off', async () => {
    const [folder, index] = [tempFolder({ 'a/b/old.txt': 'apple', 'gone/x.txt': 'cherry' }), newIndex()];
    const { found, close } = await serve(folder, { index });
    expect(await found('apple')).toEqual(['a/b/old.txt']);
    fs.writeFileSync(join(folder, 'a/b/old.txt'), 'banana');
    await expect.poll(() => found('banana')).toEqual(['a/b/old.txt']);
    expect(await found('apple')).toEqual([]);
    fs.renameSync(join(folder, 'a'), join(folder, 'c'));
    fs.writeFileSync(join(folder, 'c/new.txt'), 'apple');
    expect((await found('apple banana')).sort()).toEqual(['c/b/old.txt', 'c/new.txt']);
    fs.rmSync(join(folder, 'c/b'), { recursive: true });
    expect(await found('banana')).toEqual([]);
    await close();
    fs.rmSync(join(folder, 'gone'), { recursive: true });
    fs.writeFileSync(join(folder, 'c/new.txt'), 'cherry pie');
    expect(await (await serve(folder, { index })).found('cherry', { limit: 1 })).toEqual(['c/new.txt']);
  });

  test('never quotes the old text of a file whose change was not reported', async () => {
    const folder = tempFolder({ 'a.txt': 'The code is 1111' });
    const other = join(dirname(folder), 'second name');
    fs.linkSync(join(folder, 'a.txt'), other);
    const { search } = await serve(folder);
    await search('code');
    fs.writeFileSync(other, 'The code is 22');
    expect((await search('code')).text).toContain('The code is 22');
  });

  test('a file of the same size and time is not read again', async () => {
    const [folder, index] = [tempFolder(), newIndex()];
    for (const text of ['apple', 'lemon']) {
      fs.writeFileSync(join(folder, 'a.txt'), text);
      fs.utimesSync(join(folder, 'a.txt'), 1e9, 1e9);
      expect(await (await serve(folder, { index })).found('apple')).toEqual(['a.txt']);
    }
  });

  test('a first pass shows progress, stops, and goes on where it was', async () => {
    const { search } = await serve(tempFolder(manyPdfs(400)));
    const [control, seen] = [new AbortController(), []];
    const onprogress = (progress) => {
      seen.push(progress);
      if (/: [1-9]/.test(progress.message)) control.abort();
    };
    await expect(search('invoice', {}, { onprogress, signal: control.signal })).rejects.toThrow('aborted');
    expect(seen[0].message).toBe('Reading documents: 0 of 400');
    expect(seen.every(({ progress }, at) => at === 0 || progress > seen[at - 1].progress)).toBe(true);
    const left = [];
    const { sources, text } = await search('invoice 399', {}, { onprogress: ({ message }) => left.push(message) });
    expect(sources[0].file).toBe('399.pdf');
    expect(text).not.toContain('Not searched');
    expect(left.filter((message) => message.endsWith(' 0 of 400'))).toEqual([]);
  });

  test('two processes share an index, and neither sees the folders of the other', async () => {
    const [shared, own, index] = [
      tempFolder({ ...manyPdfs(40), 'pet.txt': 'zebra' }),
      tempFolder(NOTES, 'Private'),
      newIndex(),
    ];
    const [app, command] = await Promise.all([serve([shared, own], { index }), serve(shared, { index })]);
    expect(await Promise.all([app.found('zebra plumber'), command.found('zebra plumber')])).toEqual([
      expect.arrayContaining(['Documents/pet.txt', 'Private/notes.txt']),
      ['pet.txt'],
    ]);
    expect(await command.found('zebra plumber')).toEqual(['pet.txt']);
    expect((await app.read('Private/notes.txt')).text).toContain('4417');
  });

  test.each([
    ['is not a database', (index) => fs.writeFileSync(index, 'garbage '.repeat(1000))],
    ['is damaged inside', (index) => fs.writeFileSync(index, fs.readFileSync(index).fill(7, 8192))],
    ['is cut short', (index) => fs.truncateSync(index, 6000)],
    ['is from another release', (index) => fs.writeFileSync(index, fs.readFileSync(index).fill(9, 60, 64))],
    ['cannot be written', (index) => (fs.rmSync(index), fs.mkdirSync(index))],
  ])('works when the index %s', async (_, damage) => {
    const [folder, index] = [tempFolder(NOTES), newIndex()];
    const first = await serve(folder, { index });
    await first.search('plumber');
    await first.close();
    // Closing the last connection moves the log into the file.
    const database = new (await loadDriver()).DatabaseSync(index);
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    database.close();
    damage(index);
    expect(await (await serve(folder, { index })).found('plumber')).toEqual(['notes.txt']);
  });

  test('joins in embeddings, keeps them, and does without when they fail', async () => {
    const [ollama, folder, index] = [await embeddingOllama(), tempFolder(FILES), newIndex()];
    const first = await serve(folder, { index, host: ollama.host });
    expect(await first.found('car')).toEqual(['home/letter.docx']);
    expect(await first.found('car plumber')).toEqual(['home/letter.docx', 'notes.txt']);
    expect(await first.found('car', { path: 'notes.txt' })).toEqual([]);
    await first.close();

    ollama.embedded.length = 0;
    fs.writeFileSync(join(folder, 'new.txt'), 'Walk the puppy');
    const { found } = await serve(folder, { index, host: ollama.host });
    expect(await found('dog')).toEqual(['new.txt']);
    // Passages, which start with a line for their file's name, are kept. Their single lines are not.
    expect(ollama.embedded.map(({ text }) => text).filter((text) => text.includes('\n'))).toEqual([
      'search_document: new\nWalk the puppy',
    ]);
    expect(await found('vehicle')).toEqual(['home/letter.docx']);
    ollama.fault = 'error';
    expect(await found('car plumber')).toEqual(['notes.txt']);
  });

  test("the built-in model finds one line by its meaning, a code by its letters, and stands in for Ollama's", async () => {
    const files = {
      ...FILES,
      'x1.txt': 'Bins go out on Tuesday.\nThe veterinarian sees Rex on 4 May.\nThe stopcock is under the sink.\n',
      'x2.txt': 'Ticket QZ84KD\n',
    };
    const ollama = Object.assign(await embeddingOllama(), { fault: 'error' });
    const { search, found } = await serve(tempFolder(files), { model: 'on', host: ollama.host });
    await expect
      .poll(async () => (await search('when is the animal doctor')).sources[0])
      .toMatchObject({
        file: 'x1.txt',
        focus: 'The veterinarian sees Rex on 4 May.',
        byMeaning: true,
      });
    expect((await found('QZ84KD'))[0]).toBe('x2.txt');
  });
});

test('nothing outside the folders is reached through .., a link or a similar name', async () => {
  const folder = tempFolder(NOTES);
  const outside = `${folder}-private`;
  fs.mkdirSync(outside);
  fs.writeFileSync(join(outside, 'pay.csv'), 'Name,Salary\nAna,5\n');
  fs.symlinkSync(outside, join(folder, 'link'), 'junction');
  const { call, found } = await serve(folder);
  for (const path of ['../Documents-private/pay.csv', join(outside, 'pay.csv'), 'link/pay.csv'])
    for (const tool of ['read_document', 'search_documents', 'query_table', 'query_tables'])
      expect((await call(tool, { path, paths: [path], query: 'salary', operation: 'rows' })).error).toContain(
        'outside the chosen folders',
      );
  expect(await found('salary')).toEqual([]);
});

test('a folder that is itself a link is cited as it was chosen', async () => {
  const folder = tempFolder(NOTES);
  const chosen = join(dirname(folder), 'Shortcut');
  fs.symlinkSync(folder, chosen, 'junction');
  const { sources } = await (await serve(chosen)).search('plumber');
  expect(sources).toMatchObject([{ path: join(chosen, 'notes.txt'), file: 'notes.txt' }]);
});

test('a name is found with a plain space and with its accents in either form', async () => {
  const { read } = await serve(tempFolder({ ['Reçu 9.15\u202FAM.txt'.normalize('NFD')]: 'The blue card' }));
  expect((await read('Reçu 9.15 AM.txt'.normalize('NFC'))).text).toContain('The blue card');
});

test('a text in another code page is read when its encoding is given', async () => {
  const { read } = await serve(tempFolder({ 'a.txt': Buffer.from([0xc8, 0xe2, 0xe0, 0xed]) }));
  expect((await read('a.txt', { encoding: 'windows-1251' })).text).toContain('Иван');
  expect((await read('a.txt', { encoding: 'russian' })).error).toContain('is not an encoding');
});

test('a search finds the words of a scan', async () => {
  const { search } = await serve(
    tempFolder({ ...NOTES, 'scan.pdf': await scanOf(['The permit is valid in zone 14 only.']) }),
  );
  expect((await search('permit')).sources).toMatchObject([
    { file: 'scan.pdf', page: 1, text: expect.stringContaining('valid in zone 14') },
  ]);
});
