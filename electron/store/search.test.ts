import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DONE, openStore, turn } from '../../tests/support/store';

const marked = (hits) => hits.map(({ snippet: [before, match, after] }) => `${before}[${match}]${after}`);

test.each([
  ['Un CAFÉ crème', 'cafe', 'Un [CAFÉ] crème'],
  ['un cafe', 'CAFÉ', 'un [cafe]'],
  ['cre\u0300me cafe\u0301 noir', 'café', 'cre\u0300me [cafe\u0301] noir'],
  ['Die große Straße', 'strasse', 'Die große [Straße]'],
  ['İstanbul, Łódź', 'lodz', 'İstanbul, [Łódź]'],
  ['ΟΔΟΣ', 'οδός', '[ΟΔΟΣ]'],
  ['the side gate code', 'gate co', 'the side [gate co]de'],
  ['the code of the gate', 'gate co', 'the code of the [gate]'],
  ['the gateway code', 'gate co', undefined],
  ['a delegate', 'gate', undefined],
  ['a delegate at the gate', 'gate', 'a delegate at the [gate]'],
  ['internationalisations', 'internationalisati', '[internationalisati]ons'],
  ['internationalisations', 'internationalisaz', undefined],
  ['call read_text_file', 'text_file', 'call read_[text_file]'],
  ['今天北京的天气很好', '京', '今天北[京]的天气很好'],
  ['今天北京的天气很好', '好', '今天北京的天气很[好]'],
  ['今天北京的天气很好', '天气', '今天北京的[天气]很好'],
  ['今天北京的天气很好', '北京的天气', '今天[北京的天气]很好'],
  ['北京，京都', '北京都', undefined],
  ['使用Python编程', 'python编', '使用[Python编]程'],
  ['新しいｺﾝﾋﾟｭｰﾀｰです', 'ピュータ', '新しいｺﾝ[ﾋﾟｭｰﾀ]ｰです'],
  ['ガス', 'カス', undefined],
  ['𠮷野家', '𠮷野', '[𠮷野]家'],
  ['서울에서 만나요', '서울', '[서울]에서 만나요'],
  ['😀 black AND white', '"black" AND (white*', '😀 [black] AND white'],
  ['anything', '* " -', undefined],
  [`${'é '.repeat(900)}needle${' x'.repeat(99)}`, 'needle', `…${'é '.repeat(20)}[needle]${' x'.repeat(60)}…`],
])('case %#: searching', async (text, query, found) => {
  const { chats, say } = await openStore();
  await say('.', text);
  expect(marked(await chats.search(query, 9))).toEqual(found ? [found] : []);
});

test('hits come newest first from every branch, and a title only where no message matches', async () => {
  const { database, chats, say } = await openStore();
  const first = await say('otter one', 'otter two');
  const second = await say('', 'otter three', first.id, { parentId: first.question.id });
  const titled = await say('beaver', '.');
  await chats.update(titled.id, { title: 'Otters' });
  const gone = await say('otter gone', '.');
  await chats.remove(gone.id);
  await chats.purge({ closing: true });
  database.run('VACUUM');
  const hits = await chats.search('otter', 9);
  expect(hits.map(({ chatId, messageId }) => [chatId, messageId])).toEqual([
    [titled.id, undefined],
    ...[second.reply, first.reply, first.question].map(({ id }) => [first.id, id]),
  ]);
  expect(hits[1]).toMatchObject({ title: 'otter one', at: second.reply.createdAt });
  expect(await chats.search('otter', 2)).toEqual(hits.slice(0, 2));
});

test('a reply is found once it has ended', async () => {
  const { chats, turns } = await openStore();
  const { reply } = await turns.begin(turn('.'));
  chats.save({ ...reply, parts: [{ type: 'text', text: 'heron' }] });
  expect(await chats.search('heron', 9)).toEqual([]);
  turns.record(reply.id, [{ type: 'text', text: 'heron' }, DONE]);
  expect(await chats.search('heron', 9)).toMatchObject([{ messageId: reply.id }]);
});

test('any text is safe as a query, and a message is found by its own text', async () => {
  const { chats, say } = await openStore();
  const odd = fc.constantFrom(...'"*^:()-+\\\0 \ud83d', ' NEAR(', ' OR ', 'é', '天', 'ﬁ', 'a');
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), fc.string({ unit: odd }));
  await fc.assert(
    fc.asyncProperty(text, async (query) => {
      const { reply } = await say('.', `word ${query}`);
      const [hit] = await chats.search(`word ${query}`, 1);
      expect(hit.messageId).toBe(reply.id);
      expect(hit.snippet[1]).toMatch(/^word/);
      expect((await chats.search(query, 3)).length).toBeLessThanOrEqual(3);
    }),
    { seed: 1, numRuns: 400 },
  );
});
