import { read } from '@e965/xlsx';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeDocument } from '.';
import { markedText } from '../../../src/shared/document-parts';
import { escapeLine, markdownTable } from '../../../src/shared/markdown';
import { markdownOfProduct } from '../../../src/shared/products';
import { readParts } from '../formats';

const written = async (name, markdown) => Buffer.from(await writeDocument(name, markdown));
const readBack = async (name, markdown) => markedText(await readParts(name, await written(name, markdown), 1e6));
const CHART = markdownOfProduct({
  chart: {
    type: 'bar',
    title: 'Costs <b>',
    columns: ['Month', 'Cost'],
    rows: [
      ['May', 12.5],
      ['June', 7],
    ],
  },
});
const LETTER =
  '# Rent\n\nMill Homes\nExeter\n\nIt is **950** & <b>due</b>.\n\n3. Sign\n4. Post\n\n| Item | Cost |\n| --- | --- |\n| Keys | 12 |';

test.each(['docx', 'html'])('%s keeps lines, lists and tables, and HTML stays text', async (format) => {
  expect(await readBack(`a.${format}`, LETTER)).toContain(
    'Rent\nMill Homes\nExeter\nIt is 950 & <b>due</b>.\n3. Sign\n4. Post\nItem | Cost\nKeys | 12',
  );
});

test("Word's headings, lists and pictures are its own", async () => {
  const files = unzipSync(await written('a.docx', `${LETTER}\n\n${CHART}`));
  expect(strFromU8(files['word/document.xml'])).toMatch(/"Heading1"[^]*<w:numPr>[^]*<w:tblHeader\/>[^]*<w:drawing>/);
  expect(Object.keys(files).filter((path) => path.endsWith('.png'))).toHaveLength(1);
});

test('a page runs and loads nothing', async () => {
  const page = String(
    await written(
      'a.html',
      `<script>a()</script>\n\n[go](javascript:a()) ![far](https://example.org/a.png) <code>x <img src=y>\n\n${CHART}`,
    ),
  );
  expect(page.match(/<(script|img|a)\b[^>]{0,60}/g)).toEqual([
    expect.stringMatching(/^<img alt="Costs &lt;b&gt;" width="640" src="data:/),
  ]);
});

describe('PDF', () => {
  test.each(['Привет мир', 'Γειά σου', '東京タワー', '한국어', 'שלום', 'Łódź → ✓'])('has %s as text', async (text) => {
    expect(await readBack('a.pdf', text)).toBe(`[page 1]\n${text}`);
  });

  test('is refused for letters that it would show as boxes', async () => {
    await expect(written('a.pdf', 'বাংলা')).rejects.toThrow(/a.pdf needs letters that Wrenchy has no font for: ব/);
  });
});

describe('sheets', () => {
  const ROW = ['=1+1', '€1,250.50', '-3', '12.5%', '14 March 2026', '03/04/2026', '007', '+44 20 7946', '@a'];
  const TABLE = markdownTable([ROW.map((_, at) => `c${at}`), ROW]);

  test('numbers and dates are values, and all else stays text', async () => {
    const { Costs: sheet } = read(await written('a.xlsx', `## Costs\n\n${TABLE}`), { dense: true }).Sheets;
    expect(sheet['!data'][1].map(({ v, f }) => f ?? v)).toEqual([
      '=1+1',
      1250.5,
      -3,
      0.125,
      46_095,
      '03/04/2026',
      '007',
      '+44 20 7946',
      '@a',
    ]);
    expect(sheet['!data'][1].slice(1, 5).map(({ w }) => w)).toEqual(['€1,250.50', '-3', '12.5%', '2026-03-14']);
    expect(sheet['!data'][1][0].f).toBeUndefined();
  });

  test('a CSV file holds no formula', async () => {
    expect(String(await written('a.csv', TABLE)).split('\r\n')[1]).toBe(
      `"'=1+1","€1,250.50",-3,12.5%,14 March 2026,03/04/2026,007,+44 20 7946,"'@a"`,
    );
  });

  test.each([
    ['a.xlsx', 'Only words', 'a.xlsx needs a Markdown table'],
    ['a.csv', `${TABLE}\n\n${TABLE}`, 'a.csv can hold only one table'],
    ['a.png', TABLE, 'a.png needs exactly one chart'],
    ['a.pdf', '```chart\n{}\n```', 'A chart block has to be JSON'],
    ['a.odt', 'x', 'Its name has to end in one of'],
  ])('%s names what it lacks', (name, markdown, cause) => expect(written(name, markdown)).rejects.toThrow(cause));
});

test.each(['docx', 'xlsx'])('any cell of text comes back from %s as it was', (format) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.stringMatching(/^[a-c][a-c*_`<>&#[\]~=\\!()"']{0,10}[a-c]$/), { minLength: 1 }),
      async (texts) => {
        const table = markdownTable([['Text', 'End'], ...texts.map((text) => [escapeLine(text), 'x'])]);
        expect((await readBack(`a.${format}`, table)).split('\n').slice(-texts.length)).toEqual(
          texts.map((text) => `${text} | x`),
        );
      },
    ),
    { seed: 16, numRuns: 30 },
  ),
);

test('a chart is saved with its figures', async () => {
  expect(String(await written('a.svg', CHART))).toMatch(/^<svg[^]*>12\.50<[^]*Costs &lt;b&gt;/);
  expect((await written('a.png', CHART)).readUInt32BE(16)).toBe(1600);
});
