import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readParts } from '..';
import { docxOf } from '../../../../tests/support/documents';
import { markedText } from '../../../../src/shared/document-parts';

const read = async (name, bytes) => markedText(await readParts(name, Buffer.from(bytes), 1e6));
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const SCHEMAS = 'http://schemas.openxmlformats.org';

describe('Word', () => {
  const run = (text, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const paragraph = (...content) => `<w:p>${content.join('')}</w:p>`;
  const cell = (text, settings = '') => `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(run(text))}</w:tc>`;
  const table = (...rows) => `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join('')}</w:tr>`).join('')}</w:tbl>`;
  const word = (xml, parts) => read('a.docx', docxOf([{ xml }], parts));
  const RAISED = '<w:vertAlign w:val="superscript"/>';

  test('clauses have their automatic numbers', async () => {
    const level = (at, text) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="1">${level(0, '%1.')}${level(1, '%1.%2')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>`;
    const clause = ([at, text]) =>
      paragraph(`<w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="1"/></w:numPr></w:pPr>`, run(text));
    const clauses = [
      [0, 'Rent'],
      [1, 'Rent is due.'],
      [0, 'Ending'],
      [1, 'Write to us.'],
      [1, 'Notice takes a month.'],
    ];
    expect(await word(clauses.map(clause).join(''), { numbering })).toBe(
      '1. Rent\n  1.1 Rent is due.\n2. Ending\n  2.1 Write to us.\n  2.2 Notice takes a month.',
    );
  });

  test.each([
    ['a power', [run('The limit is 10'), run('5', RAISED)], 'The limit is 10⁵'],
    ['the mark of a note', [run('240'), run('1', RAISED), run(' samples')], '240¹ samples'],
    ['an ending', [run('4'), run('th', RAISED)], '4th'],
    ['a lowered digit', [run('CO'), run('2', '<w:vertAlign w:val="subscript"/>')], 'CO₂'],
    ['struck text', [run('within '), run('30', '<w:strike/>'), run('45 days')], 'within [struck out: 30] 45 days'],
    ['hidden text', [run('Fee 20 '), run('cost 5', '<w:vanish/>')], 'Fee 20 [hidden text left out]'],
  ])('%s does not join the text beside it', async (_, runs, text) => {
    expect(await word(paragraph(...runs))).toBe(text);
  });

  test('a merged cell keeps the others in their columns', async () => {
    const rows = [
      ['Room', 'Spring', 'Summer', 'Autumn'].map((text) => cell(text)),
      [cell('Loft, from summer on', '<w:gridSpan w:val="2"/>'), cell('140'), cell('110')],
    ];
    expect(await word(table(...rows))).toBe('Room | Spring | Summer | Autumn\nLoft, from summer on |  | 140 | 110');
  });

  test('a table in a cell keeps its rows', async () => {
    const inner = table([cell('Guests'), cell('Price')], [cell('10'), cell('150')], [cell('20'), cell('260')]);
    expect(await word(table([cell('Buffet'), `<w:tc>${inner}<w:p/></w:tc>`]))).toBe(
      'Buffet | [table: (Guests / Price) (10 / 150) (20 / 260)]',
    );
  });

  test('a form shows its ticks and choices', async () => {
    const field = (xml) =>
      `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${xml}</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
    const box = (on) => field(`<w:checkBox><w:default w:val="0"/>${on ? '<w:checked/>' : ''}</w:checkBox>`);
    const list = field(
      '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Fish"/><w:listEntry w:val="Vegan"/></w:ddList>',
    );
    expect(
      await word(paragraph(box(false), run(' Yes '), box(true), run(' No')) + paragraph(run('Meal: '), list)),
    ).toBe('☐ Yes ☒ No\nMeal: Vegan');
  });

  test('a comment stands at its place', async () => {
    const comments = `<w:comment w:id="1" w:author="Legal">${paragraph(run('Now 19 June'))}</w:comment>`;
    expect(await word(paragraph(run('Starts 5 June'), '<w:r><w:commentReference w:id="1"/></w:r>'), { comments })).toBe(
      'Starts 5 June [comment by Legal: Now 19 June]',
    );
  });

  test('a chart gives its figures', async () => {
    const points = (...values) => values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join('');
    const space = `xmlns:c="${SCHEMAS}/drawingml/2006/chart"`;
    const chart = `<c:chartSpace ${space}><c:chart><c:plotArea><c:barChart><c:ser><c:cat><c:strRef><c:strCache>${points('North', 'South')}</c:strCache></c:strRef></c:cat><c:val><c:numRef><c:numCache>${points(410, 930)}</c:numCache></c:numRef></c:val></c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`;
    const drawing = `<w:r><w:drawing><wp:inline xmlns:wp="${SCHEMAS}/drawingml/2006/wordprocessingDrawing"><a:graphic xmlns:a="${SCHEMAS}/drawingml/2006/main"><a:graphicData uri="${SCHEMAS}/drawingml/2006/chart"><c:chart ${space} r:id="rId1"/></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
    expect(await word(paragraph(drawing), { chart })).toContain('North | 410\nSouth | 930');
  });
});

describe('a web page', () => {
  test('gives what is shown, and not its styles or scripts', async () => {
    const page = `<!doctype html><title>Hours</title><style>${'p{margin:0}'.repeat(3000)}</style><script>var a=1</script>
      <p>It closes at 18:30<sup>1</sup>. <s>9</s> 7 euros.<p hidden>Draft<ol start=3><li>Ring</ol>
      <table><tr><th>Day<th>Open<th>Shut<tr><td colspan=2>Sunday<td>12</table><img src=a.png alt="the door">`;
    expect(await read('hours.html', page)).toBe(
      'Hours\nIt closes at 18:30¹. [struck out: 9] 7 euros.\n3. Ring\nDay | Open | Shut\nSunday |  | 12\n[not read: a picture of "the door"]',
    );
  });

  test('loses no word, however its tags are nested or left open', () => {
    const tag = fc.constantFrom(...'p div b span ul li table tr td blockquote h2 a'.split(' '));
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(tag, fc.boolean()), { minLength: 1, maxLength: 25 }), async (tags) => {
        const page = tags.map(([name, closes], at) => `<${closes ? '/' : ''}${name}> w${at} `).join('');
        expect((await read('a.html', page)).match(/w\d+/g)?.sort()).toEqual(tags.map((_, at) => `w${at}`).sort());
      }),
      { seed: 15, numRuns: 300 },
    );
  });
});

test('an e-book gives its chapters in the order of reading', async () => {
  const chapter = (text) => `<html xmlns="http://www.w3.org/1999/xhtml"><body><p>${text}</p></body></html>`;
  const item = (id) => `<item id="${id}" href="${id}.xhtml" media-type="application/xhtml+xml"/>`;
  const book = zipOf({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml':
      '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="b.opf"/></rootfiles></container>',
    'b.opf': `<package xmlns="http://www.idpf.org/2007/opf"><manifest>${item('a')}${item('b')}</manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>`,
    'a.xhtml': chapter('Then 3 m<sup>2</sup>.'),
    'b.xhtml': chapter('First.'),
  });
  expect(await read('a.epub', book)).toBe('First.\nThen 3 m².');
});

test('an OpenDocument text gives its looks and comments', async () => {
  const spaces = ['office', 'text', 'style'].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const style = (name, look) =>
    `<style:style style:name="${name}" style:family="text"><style:text-properties ${look}/></style:style>`;
  const text = zipOf({
    mimetype: 'application/vnd.oasis.opendocument.text',
    'content.xml': `<office:document-content ${spaces.join(' ')}><office:automatic-styles>${style('Up', 'style:text-position="super 58%"')}${style('Out', 'style:text-line-through-style="solid"')}</office:automatic-styles><office:body><office:text><text:p>10<text:span text:style-name="Up">3</text:span> at <text:span text:style-name="Out">5</text:span>6<office:annotation><text:p>Check</text:p></office:annotation></text:p></office:text></office:body></office:document-content>`,
  });
  expect(await read('a.odt', text)).toBe('10³ at [struck out: 5] 6 [comment: Check]');
});

test('rich text gives its code page, looks, tables and header', async () => {
  const text = String.raw`{\rtf1\ansi\ansicpg1251{\header Ref 7731\par}\'c8\'e2\'e0\'ed: 10{\super 4} at {\strike 20} 25\par
\trowd\cellx1\cellx2\cellx3\intbl Linen\cell\cell 38\cell\row\trowd\cellx1\cellx2\cellx3\intbl Soap\cell 2\cell\cell\row}`;
  expect(await read('a.rtf', text)).toBe(
    '[header: Ref 7731]\nИван: 10⁴ at [struck out: 20] 25\nLinen |  | 38\nSoap | 2 |',
  );
});

test('each slide is a page, and a hidden one says so', async () => {
  const relations = `${SCHEMAS}/officeDocument/2006/relationships`;
  const spaces = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${relations}"`;
  const related = (kind, ...targets) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map((target, at) => `<Relationship Id="r${at}" Type="${relations}/${kind}" Target="${target}"/>`).join('')}</Relationships>`;
  const slide = (runs, settings = '') =>
    `<p:sld ${spaces} ${settings}><p:cSld><p:spTree><p:sp><p:txBody><a:p>${runs}</a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`;
  const slides = zipOf({
    '_rels/.rels': related('officeDocument', 'ppt/presentation.xml'),
    'ppt/presentation.xml': `<p:presentation ${spaces}><p:sldIdLst><p:sldId id="256" r:id="r1"/><p:sldId id="257" r:id="r0"/></p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': related('slide', 'slides/a.xml', 'slides/b.xml'),
    'ppt/slides/a.xml': slide('<a:r><a:t>Shelved</a:t></a:r>', 'show="0"'),
    'ppt/slides/b.xml': slide('<a:r><a:t>40 m</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>2</a:t></a:r>'),
  });
  expect(await read('a.pptx', slides)).toBe('[page 1]\n40 m²\n\n[page 2]\n[hidden slide]\nShelved');
});
