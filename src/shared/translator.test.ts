import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import catalog from '../../resources/translations/es.json';
import { language, setLanguage, t, told } from './i18n';
import { formsOf, spanish, translatorFor } from './translator';

const es = await spanish();
afterEach(() => setLanguage('en', 'en'));

test.each([
  ['system', 'es-419', 'es'],
  ['system', 'es', 'es'],
  ['system', 'et', 'en'],
  ['en', 'es-MX', 'en'],
  ['es', 'de', 'es'],
])('with %s chosen on a system in %s, the language is %s', async (chosen, system, expected) => {
  await setLanguage(chosen, system);
  expect([language(), t('Send'), told('Read a.txt', 'label')]).toEqual(
    expected === 'es' ? ['es', 'Enviar', 'Se leyó a.txt'] : ['en', 'Send', 'Read a.txt'],
  );
});

test.each([
  ['en', ['0 tools', '1 tool', '12,345 tools', '1,000,000 tools']],
  ['es', ['0 herramientas', '1 herramienta', '12.345 herramientas', '1.000.000 herramientas']],
])('a count picks the form and is written as in %s', async (chosen, expected) => {
  await setLanguage(chosen, 'en');
  expect([0, 1, 12_345, 1e6].map((count) => t('{{count}} tool|{{count}} tools', { count }))).toEqual(expected);
});

test.each([
  ['en', 'Moves', 'to'],
  ['es', 'Mueve', 'a'],
])('in %s, a value stays text', async (chosen, moves, towards) => {
  await setLanguage(chosen, 'en');
  const pieces = [
    '{{to}}',
    '{{path}}',
    '{{- to}}',
    '{{',
    '}}',
    '$t(Send)',
    '$t(',
    ')',
    '$&',
    '$$',
    "$'",
    '<b>',
    '|',
    'a',
  ];
  const value = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 });
  fc.assert(
    fc.property(value, value, (path, to) => {
      expect(t('Moves {{path}} to {{to}}', { path, to })).toBe(`${moves} ${path} ${towards} ${to}`);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['label', 'Read Dr. Smith failed.txt', 'Se leyó Dr. Smith failed.txt'],
  ['label', 'Listed the folder', 'Se listó la carpeta'],
  ['label', 'Moved 12,000 files into 3 folders', 'Se movieron 12.000 archivos a 3 carpetas'],
  ['label', 'Moved 4 files into Back to school', 'Se movieron 4 archivos a Back to school'],
  ['ours', 'Writing Dr. Smith.txt was denied', 'Escribiendo Dr. Smith.txt: se denegó'],
  ['ours', 'Dr. Smith.pdf does not exist. Check its name.', 'Dr. Smith.pdf no existe. Revisa su nombre.'],
  [
    'ours',
    'Deleted a.txt. 2 files stayed: b.txt is a folder now. c.txt does not exist.',
    'Se eliminó a.txt. 2 archivos se quedaron: b.txt ahora es una carpeta. c.txt no existe.',
  ],
  [
    'ours',
    'Several files fit: a.txt, b.txt. Which do you mean?',
    'Encajan varios archivos: a.txt, b.txt. ¿A cuál te refieres?',
  ],
  ['ours', 'Running find did not work. The list is empty.', 'La herramienta find no funcionó. The list is empty.'],
  [
    'any',
    'The tools of "git" aren\'t available. The server exited with code 1.\nfatal: no repository',
    'Las herramientas de "git" no están disponibles. El servidor terminó con el código 1.\nfatal: no repository',
  ],
  [
    'ours',
    'The sum of Sales by day where Kind = Food and drink is 1,250.50 (3 rows of shop.xlsx, sheet May).',
    'Suma de Sales by day con Kind = Food and drink: 1,250.50 (3 filas de shop.xlsx, hoja May).',
  ],
  ['any', 'mcp.json, line 3: a colon is missing.', 'mcp.json, línea 3: faltan los dos puntos.'],
  ['any', 'Ollama said: The connection closed.', 'Ollama dijo: The connection closed.'],
])('told as %s: %j', (kind, english, expected) => {
  expect(es.told(english, kind)).toBe(expected);
});

test.each([
  ['label', 'Moved Letter to Ana.txt to Old'],
  ['label', 'constructor'],
  ['any', 'Read timeout. Try again. Use another key.\nTable users does not exist.\nFailed'],
  ['any', 'Running migration failed'],
  ['any', 'Downloading the index'],
  ['any', 'main.py, line 3: unexpected indent.'],
])("what is ambiguous or may be someone else's stays, as %s: %j", (kind, text) => {
  expect(es.told(text, kind)).toBe(text);
});

test.each([
  ['labels', 'label'],
  ['messages', 'any'],
  ['ours', 'ours'],
])('no text in "%s" is hidden by another', (section, kind) => {
  const samples = { count: '7', number: '8', label: 'Read x.txt', clause: 'it is empty' };
  const translated = { ...samples, label: 'Se leyó x.txt', clause: 'está vacío' };
  const filled = (text, values) =>
    formsOf(text)
      .at(-1)
      .replace(/\{\{([a-z]+)(\d?)\}\}/g, (_, name, digit) => values[name] ?? `${name}${digit}.x`);
  const pairs = Object.entries(catalog[section]);
  expect(pairs.map(([english]) => es.told(filled(english, samples), kind))).toEqual(
    pairs.map(([, own]) => filled(own, translated)),
  );
});

test('text without a known sentence comes back exactly', () => {
  const text = fc.string({ unit: fc.constantFrom('.', ' ', '\n', '\r\n', '?', 'Read', 'is', '"', '{{a}}', '😀') });
  fc.assert(
    fc.property(text, (english) => es.told(english, 'any') === english),
    { seed: 1 },
  );
});

test('the work is bounded: by sentences, by depth, and by the length of a name', () => {
  const empty = { screens: {}, labels: {}, ours: {}, clauses: {} };
  const messages = { 'Yes.': 'Sí.', 'So {{cause}}': 'Pues {{cause}}', 'A {{a}} b {{b}} c {{c}} d.': '{{a}}{{b}}{{c}}' };
  const { told } = translatorFor('es', { ...empty, messages });
  expect(told('Yes. '.repeat(1e5), 'any')).toBe('Sí. '.repeat(40) + 'Yes. '.repeat(1e5 - 40));
  expect(told('So '.repeat(1e5), 'any')).toBe('Pues '.repeat(7) + 'So '.repeat(1e5 - 7));
  // With a regular expression for the pattern, this would not end.
  const hostile = `A ${'x b x c '.repeat(1e5)}d. `;
  expect(told(hostile, 'any')).toBe(hostile);
});
