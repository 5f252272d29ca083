import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { badInput, errorFrom, problemOf } from './errors';
import { english, joinMsgs, language, msg, msgIn, setLanguage, t, translate, translated, withCodes } from './i18n';
import { msgOfGap, gapsIn, notRead } from './reading-marks';

afterEach(() => setLanguage('en', 'en'));

test.each([
  ['system', 'es-MX', 'es'],
  ['system', 'ES_ar', 'es'],
  ['system', 'de-DE', 'en'],
  ['system', 'est', 'en'],
  ['system', 'constructor', 'en'],
  ['en', 'es', 'en'],
  ['es', 'en-GB', 'es'],
])('%s on a system in %s gives %s', async (chosen, system, wanted) => {
  await setLanguage(chosen, system);
  expect(language()).toBe(wanted);
});

test('counts take the plural and the digits of the language', async () => {
  const texts = () => [1, 2, 12_345, 1_000_000].map((count) => t('labels.renamedFiles', { count }));
  expect(texts()).toEqual(['Renamed 1 file', 'Renamed 2 files', 'Renamed 12,345 files', 'Renamed 1,000,000 files']);
  await setLanguage('es', '');
  expect(texts().map((text) => /[\d.]+ \w+$/.exec(text)[0])).toEqual([
    '1 archivo',
    '2 archivos',
    '12.345 archivos',
    '1.000.000 archivos',
  ]);
});

test('an error keeps its English through JSON, and is worded for the user, with the message inside it', async () => {
  await setLanguage('es', '');
  const cause = msg('changes.isFolder', { name: 'Tax' });
  const problem = JSON.parse(JSON.stringify(problemOf(badInput(joinMsgs([cause, 'EIO'])))));
  expect(problem).toMatchObject({ code: 'bad-input', message: 'Tax is a folder. EIO' });
  expect(translated(problem, 'message')).toBe('Tax es una carpeta. EIO');
  expect(problemOf(errorFrom(problem))).toEqual(problem);
});

test("someone else's words stay, even where they are the same as ours", async () => {
  await setLanguage('es', '');
  expect(translated(withCodes({ text: 'Tax is a folder.' }), 'text')).toBe('Tax is a folder.');
  expect(translate('common.cancel')).toBe('common.cancel');
});

test('a value stays text, whatever it holds', () => {
  const pieces = fc.constantFrom(
    '{{source}}',
    '{{destination}}',
    '{{-source}}',
    '$t(common.cancel)',
    '$&',
    '<b>',
    '{{',
    'a',
  );
  const name = fc.array(pieces, { maxLength: 4 }).map((all) => all.join(''));
  fc.assert(
    fc.property(
      name,
      name,
      (source, destination) =>
        english(msg('labels.movedTo', { source, destination })) === `Moved ${source} to ${destination}`,
    ),
    { seed: 1 },
  );
});

test.each([
  ['none', undefined],
  ['an unknown code', { text: { code: 'later.release' } }],
  ['an area', { text: { code: 'common' } }],
  ['a missing value', { text: { code: 'changes.isFolder', values: {} } }],
  ['an unknown code inside', { text: { code: 'changes.isFolder', values: { name: { code: 'later.release' } } } }],
  ['a list', { text: [] }],
])('a stored text with %s for a code shows its English', async (_, coded) => {
  await setLanguage('es', '');
  expect(translated({ text: 'As it was stored.', coded }, 'text')).toBe('As it was stored.');
});

test('no stored value makes wording throw', () => {
  const code = fc.constantFrom('common.text', 'labels.renamedFiles', 'labels.movedTo', 'x');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.record({
        code,
        values: fc.dictionary(fc.constantFrom('text', 'count', 'source', 'destination'), tie('value')),
      }),
    ),
  }));
  fc.assert(
    fc.property(value, (stored) => {
      const label = msgIn({ label: ['a', 'b'], coded: { label: stored } }, 'label');
      return [translated({ text: 'a', coded: { text: stored } }, 'text'), ...label.map(translate)].every(
        (text) => typeof text === 'string',
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("what a reader could not read is found again from its mark in the document's text", async () => {
  await setLanguage('es', '');
  const text = [msg('gaps.chart'), msg('gaps.pictureOf', { text: 'a "red" cat' }), 'page 3'].map(notRead).join('\n');
  expect(gapsIn(text).map(msgOfGap).map(translate)).toEqual(['un gráfico', 'una imagen de "a "red" cat"', 'page 3']);
});
