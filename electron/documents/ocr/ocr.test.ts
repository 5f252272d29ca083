import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pictureOf, pngOf, scanOf } from '../../../tests/support/pages';
import { tempFolder } from '../../../tests/support/world';
import { readParts } from '../formats';
import { readerFile } from '../reader-files';
import { addedLanguages, addLanguage, languageFile, removeLanguage } from './languages';

const LETTER = [
  'Dear tenant,',
  'The rent rises to 985 euros on the first of May.',
  'Please sign and return this page.',
];
const RECOGNISED = ['[scan, read by OCR]', ...LETTER].join('\n');
const read = async (name, bytes, options) => (await readParts(name, bytes, 1e6, options))[0].text;

test('a scanned page with a typed stamp gives both', async () => {
  const bytes = await scanOf(LETTER, [['Signed electronically, 4F2A', 60, 30]]);
  expect(await read('a.pdf', bytes)).toBe(`${RECOGNISED}\nSigned electronically, 4F2A`);
});

test('a picture is read upside down too, and one without text is named', async () => {
  const picture = await pictureOf(LETTER);
  expect(await read('a.png', pngOf({ ...picture, pixels: picture.pixels.toReversed() }))).toBe(RECOGNISED);
  expect(await read('a.png', pngOf(await pictureOf([])))).toBe('[not read: a picture]');
});

test('a page is recognised once, under any name', async () => {
  const [bytes, onProgress] = [await scanOf(LETTER), vi.fn()];
  const options = { ocrFolder: tempFolder(), onProgress };
  expect(await read('a.pdf', bytes, { ...options, recognise: 'known' })).toContain('has not been recognised yet');
  expect([await read('a.pdf', bytes, options), await read('b.pdf', bytes, options)]).toEqual([RECOGNISED, RECOGNISED]);
  expect(onProgress.mock.calls).toEqual([[{ page: 1, pages: 1 }]]);
});

describe('languages', () => {
  async function source(files) {
    const server = createServer(({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    vi.stubEnv('WRENCHY_OCR_SOURCE', `http://127.0.0.1:${server.address().port}`);
    onTestFinished(() => (vi.unstubAllEnvs(), void server.close()));
  }
  const { signal } = new AbortController();

  test('one is downloaded, used and removed', async () => {
    await source({ '/fra.traineddata': gunzipSync(readFileSync(readerFile('eng.traineddata.gz'))) });
    const ocrFolder = tempFolder();
    await addLanguage(ocrFolder, 'fra', signal);
    expect(addedLanguages(ocrFolder)).toEqual(['fra']);
    expect(await read('a.pdf', await scanOf(LETTER), { ocrFolder })).toBe(RECOGNISED);
    removeLanguage(ocrFolder, 'fra');
    expect(addedLanguages(ocrFolder)).toEqual([]);
  });

  test('a failed download names the cause and leaves nothing', async () => {
    await source({ '/deu.traineddata': '<html>Sign in to use this network</html>'.repeat(9) });
    const folder = tempFolder();
    await expect(addLanguage(folder, 'deu', signal)).rejects.toThrow('it is not a language file');
    await expect(addLanguage(folder, 'spa', signal)).rejects.toThrow('HTTP 404');
    expect(addedLanguages(folder)).toEqual([]);
  });

  test('a damaged one is not blamed on the scan', async () => {
    const ocrFolder = tempFolder();
    writeFileSync(languageFile(ocrFolder, 'ita'), 'nothing');
    await expect(read('a.pdf', await scanOf(LETTER), { ocrFolder })).rejects.toThrow('A language file in');
  });
});
