import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/shared/file-types';
import { docxOf, pdfOf, xlsxOf } from '../../tests/support/documents';
import { embeddingOllama } from '../../tests/support/embedding-ollama';
import { BUILD } from '../../tests/support/world';
import { DocumentWorker } from './document-worker';
import { Unreadable } from './limits';
import { markedText } from '../../src/shared/document-parts';
import { DocumentReader } from './reader';

const FILLER = 'The weather was mild and nothing else happened. '.repeat(8);
const FACTS = { 7: 'The deposit is 2,400 euros.', 12: 'Park the automobile behind the house.' };
const LONG = markedText(
  Array.from({ length: 20 }, (_, at) => ({ page: at + 1, text: FILLER + (FACTS[at + 1] ?? '') })),
);

function reader(host = '') {
  const documents = new DocumentReader(BUILD, () => host);
  onTestFinished(() => documents.close());
  return documents;
}

describe('extract', () => {
  test('marks pages and sheets, and goes on after a bad file', async () => {
    const documents = reader();
    await expect(documents.extract('locked.pdf', pdfOf(['x'], { locked: true }))).rejects.toMatchObject({
      code: 'bad-input',
      message: 'locked.pdf is locked with a password. Save a copy without the password.',
    });
    const files = [pdfOf(['one', '']), xlsxOf({ Sales: [['a', 1]] }), Buffer.from('plain')];
    expect(await Promise.all(files.map((bytes) => documents.extract('file', bytes)))).toEqual([
      '[page 1]\none\n\n[page 2]\n(This page is blank.)',
      '[sheet Sales]\na | 1',
      'plain',
    ]);
  });

  test('refuses what is over a limit', async () => {
    await expect(reader().extract('a.pdf', new Uint8Array(MAX_FILE_BYTES + 2e6))).rejects.toThrow(
      'a.pdf is too large (52 MB; the limit is 50 MB)',
    );
    await expect(reader().extract('a.txt', Buffer.alloc(2e6 + 1, 'a'))).rejects.toThrow('2 million characters');
  });

  test('damage anywhere gives text or a named cause, and spares the next file', () => {
    const documents = reader();
    const stored = (bytes) => Buffer.from(zipSync(unzipSync(bytes), { level: 0 }));
    const samples = [
      ['a.pdf', pdfOf(['one', 'two'])],
      ['a.docx', stored(docxOf(['one', 'two']))],
      ['a.xlsx', stored(xlsxOf({ A: [['a', 1, new Date(0)]] }))],
    ];
    const edits = fc.array(fc.tuple(fc.nat(5000), fc.nat(255)), { minLength: 1 });
    return fc.assert(
      fc.asyncProperty(fc.constantFrom(...samples), edits, async ([name, whole], changes) => {
        const bytes = Buffer.from(whole);
        for (const [at, value] of changes) bytes[at % bytes.length] = value;
        await documents.extract(name, bytes).catch((error) => expect(error).toBeInstanceOf(Unreadable));
        expect(await documents.extract('next.txt', Buffer.from('next'))).toBe('next');
      }),
      { seed: 3, numRuns: 100, endOnFailure: true },
    );
  });

  test('stopping one file leaves the next', async () => {
    const [documents, control] = [reader(), new AbortController()];
    const stopped = documents.extract('a.pdf', pdfOf(Array(300).fill(FILLER)), control.signal);
    const next = documents.extract('b.txt', Buffer.from('next'));
    setTimeout(() => control.abort(new Error('stopped')), 10);
    await expect(stopped).rejects.toThrow('stopped');
    expect(await next).toBe('next');
  });

  test('a file that takes too long is given up', async () => {
    const worker = new DocumentWorker(BUILD, { seconds: 0.01, megabytes: 1500, idleSeconds: 1 });
    await expect(worker.run('parts', ['a.pdf', pdfOf(Array(2000).fill(FILLER)), 1e7])).rejects.toThrow(
      'a.pdf takes over',
    );
  });
});

describe('select', () => {
  test('gives a text that fits whole, else the best passages, else the start', async () => {
    const documents = reader();
    expect(await documents.select(LONG, 'deposit', LONG.length)).toBe(LONG);
    expect(await documents.select(LONG, 'How much is the deposit?', 900)).toBe(`[page 7]\n${FILLER}${FACTS[7]}`);
    expect(await documents.select(LONG, 'Summarise it', 900)).toMatch(/^\[page 1\]\nThe weather/);
  });

  test('never gives more than there is room for', async () => {
    const documents = reader();
    for (const room of [-5, 0, 1, 40, 420.5, 2000])
      for (const query of ['weather', 'unknown', ''])
        expect((await documents.select(LONG, query, room)).length).toBeLessThanOrEqual(Math.max(0, room));
  });

  test('finds a passage by its meaning, and embeds each one once', async () => {
    const ollama = await embeddingOllama();
    const documents = reader(ollama.host);
    expect(await documents.select(LONG, 'Where does the car go?', 900)).toBe(`[page 12]\n${FILLER}${FACTS[12]}`);
    ollama.embedded.length = 0;
    await documents.select(LONG, 'dog', 900);
    expect(ollama.embedded).toEqual([{ model: 'nomic-embed-text', text: 'search_query: dog' }]);
  });

  test.each(['error', 'garbage', 'hang'])('still ranks by words when Ollama gives: %s', async (fault) => {
    const ollama = Object.assign(await embeddingOllama(), { fault });
    expect(await reader(ollama.host).select(LONG, 'deposit', 900)).toContain(FACTS[7]);
    expect(ollama.embedded).toHaveLength(1);
  });

  test('sends nothing to a chat model or to one that runs elsewhere', async () => {
    const embedding = ['embedding'];
    const ollama = await embeddingOllama({
      chat: ['completion'],
      'embed:cloud': embedding,
      'embed:8b-cloud': embedding,
      'remote-embed': embedding,
    });
    expect(await reader(ollama.host).select(LONG, 'deposit', 900)).toContain(FACTS[7]);
    expect(ollama.embedded).toEqual([]);
  });
});
