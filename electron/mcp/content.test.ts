import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { imagesOf, textOf } from '../../src/shared/tools';
import { resultOf } from './content';

const text = (words) => ({ type: 'text', text: words });
const read = (content, structuredContent, options) => textOf(resultOf({ content, structuredContent }), options);
const noise = (blocks) =>
  Buffer.concat(Array.from({ length: blocks }, (_, n) => createHash('sha256').update(`${n}`).digest()));
const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a0000', 'hex'), noise(4)]).toString('base64');
const BYTES = noise(30).toString('base64');
const IMAGE = '[image/png, 138 B: attached if you can see images, otherwise left out]';

describe('structured data', () => {
  test.each([[{ orders: [7, 8] }], [[7, 8]], [[]], ['late'], [0], [false]])('%j stands beside the text', (data) => {
    expect(read([text('Found 2 orders.')], data)).toBe(`Found 2 orders.\n${JSON.stringify(data)}`);
    expect(read([text('Found 2 orders.')], data, { structured: false })).toBe('Found 2 orders.');
    expect(read([], data, { structured: false })).toBe(JSON.stringify(data));
  });

  test.each([
    [['{\n  "b": 2,\n  "a": 1\n}'], { a: 1, b: 2 }],
    [['Found:\n```json\n[{"a": 1}]\n```'], { result: [{ a: 1 }] }],
    [['{"result": [1, 2]}'], [1, 2]],
    [['one\ntwo\n'], { content: 'one\ntwo\n' }],
    [['42'], { result: 42 }],
    [['{"a": 1, "b": 2}', 'x'], { result: [{ a: 1, b: 2 }, 'x'] }],
    [['Hello'], { content: [text('Hello')] }],
    [['Done.'], {}],
    [['Done.'], null],
  ])('%j is not repeated by %j', (texts, data) => expect(read(texts.map(text), data)).toBe(texts.join('\n')));

  test('of a partial copy, only the rest is added', () => {
    expect(read([text('Dear Ann')], { body: 'Dear Ann', id: 7 })).toBe('Dear Ann\n{"id":7}');
  });
});

describe('base64', () => {
  test.each([
    { type: 'image', data: PNG, mimeType: 'image/png' },
    { type: 'image', data: PNG },
    { type: 'image', data: `data:image/png;base64,${PNG}`, mime_type: 'image/png' },
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } },
    { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } },
    { type: 'resource', resource: { blob: PNG } },
  ])('image %# goes as an image', (block) => {
    const result = resultOf({ content: [block] });
    expect([textOf(result), imagesOf(result.content)]).toEqual([IMAGE, [PNG]]);
  });

  test.each([
    [{ type: 'audio', data: 'AAAA', mime_type: 'audio/wav' }, '[audio/wav, 3 B, left out]'],
    [{ type: 'image', data: 'AAAA', mimeType: 'image/tiff' }, '[image/tiff, 3 B, left out]'],
    [{ type: 'blob', data: 'AAAA' }, '[binary data, 3 B, left out]'],
    [
      { type: 'resource', resource: { uri: 'file:///a', blob: 'AAAA' } },
      '[file file:///a, binary data, 3 B, left out]',
    ],
    [text('<img src="data:image/gif;base64,AAAA">'), '<img src="[image/gif, 3 B, left out]">'],
    [text(`Shot: ${PNG}\nDone`), 'Shot: [image/png, 138 B, left out]\nDone'],
    [{ type: 'other', payload: BYTES }, '{"type":"other","payload":"[binary data, 960 B, left out]"}'],
    [text(`${noise(57).toString('base64').replace(/.{76}/g, '$&\n')}End`), '[binary data, 2 KB, left out]\nEnd'],
  ])('block %# is left out, and says so', (block, said) => {
    const result = resultOf({ content: [block] });
    expect([textOf(result), imagesOf(result.content)]).toEqual([said, []]);
  });

  test('a copy in the structured data is left out too', () => {
    const block = { type: 'image', data: PNG, mimeType: 'image/png' };
    expect(read([block], { content: [block] })).toBe(IMAGE);
    expect(read([text('Ok')], { id: 1, shot: { png: PNG } })).toBe(
      'Ok\n{"id":1,"shot":{"png":"[image/png, 138 B, left out]"}}',
    );
  });

  test('20 MB of it is no trouble', () => {
    expect(read([text(`data:image/png;base64,${BYTES.repeat(20_834)}`)])).toBe('[image/png, 20 MB, left out]');
  });

  test('hashes, genes, tokens and rules stay, and a person gets everything', () => {
    const plain = [noise(40).toString('hex'), 'ACGT'.repeat(400), BYTES.slice(0, 300), '-'.repeat(1200)].join(' ');
    expect(read([text(plain)])).toBe(plain);
    expect(read([text(PNG)], { id: 1 }, { verbatim: true })).toBe(PNG);
  });
});
