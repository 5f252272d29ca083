import { CFB } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { readParts } from '.';
import { docxOf, pdfOf } from '../../../tests/support/documents';

const read = async (name, bytes) => (await readParts(name, Buffer.from(bytes), 1e6))[0].text;
const part = (type, bytes) =>
  `Content-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(bytes).toString('base64')}\r\n`;
const HEAD = 'From: shop@example.com\r\nSubject: =?utf-8?Q?Re=C3=A7u?=\r\nMIME-Version: 1.0\r\n';

test.each(['\r\n', '\n', '\r'])('an encoded message whose lines end in %j is decoded', async (end) => {
  expect(
    await read(
      'order.eml',
      (HEAD + part('text/plain; charset=utf-8', 'The piano arrives on 14 March.')).replaceAll('\r\n', end),
    ),
  ).toBe('From: shop@example.com\nSubject: Reçu\n\nThe piano arrives on 14 March.');
});

test('attachments are read, or named with the cause', async () => {
  const parts = [
    part('text/html', '<p>Now <s>90</s> 75</p>'),
    part('application/octet-stream; name="terms.docx"', docxOf(['Pay in May.'])),
    part('application/pdf; name="pay.pdf"', pdfOf(['x'], { locked: true })),
  ];
  const mail = `${HEAD}Content-Type: multipart/mixed; boundary=b\r\n\r\n${parts.map((one) => `--b\r\n${one}`).join('')}--b--\r\n`;
  expect((await read('a.eml', mail)).split('\n\n').slice(1)).toEqual([
    'Now [struck out: 90] 75',
    '[attachment: terms.docx]\nPay in May.',
    '[attachment: pay.pdf]\n[not read: pay.pdf, which is locked with a password]',
  ]);
});

test("Outlook's format gives the same", async () => {
  const file = CFB.utils.cfb_new();
  const add = (path, bytes) => CFB.utils.cfb_add(file, path, bytes);
  const wide = (text) => Buffer.from(text, 'utf16le');
  add('/__substg1.0_0037001F', wide('Reçu'));
  add('/__substg1.0_1000001F', wide('See the terms.'));
  add('/__attach_version1.0_#00000000/__substg1.0_3707001F', wide('terms.docx'));
  add('/__attach_version1.0_#00000000/__substg1.0_37010102', docxOf(['Pay in May.']));
  expect(await read('a.msg', CFB.write(file, { type: 'buffer' }))).toBe(
    'Subject: Reçu\n\nSee the terms.\n\n[attachment: terms.docx]\nPay in May.',
  );
});
