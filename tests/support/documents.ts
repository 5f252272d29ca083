/** Sample documents, as Buffers. Nothing here is asynchronous or needs the test runner. */
import { CFB } from '@e965/xlsx';
import { strToU8, zipSync, zlibSync } from 'fflate';

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const OFFICE = 'application/vnd.openxmlformats-officedocument';

const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const hex = (code: number): string => code.toString(16).padStart(4, '0');

/** A page for each string, in any script. An empty string is a blank page. */
export function pdfOf(pages: string[], { locked = false } = {}): Buffer {
  const stream = (text: string): string => {
    const packed = Buffer.from(zlibSync(strToU8(text))).toString('latin1');
    return `<</Length ${packed.length}/Filter/FlateDecode>>\nstream\n${packed}\nendstream`;
  };
  const codes = (text: string): string[] => text.split('').map((character) => hex(character.charCodeAt(0)));
  const used = [...new Set(codes(pages.join('')))].map((code) => `<${code}> <${code}>`);
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${6 + at * 2} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type0/BaseFont/Helvetica/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts[<</Type/Font' +
      '/Subtype/CIDFontType2/BaseFont/Helvetica/DW 500/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>' +
      '/FontDescriptor<</Type/FontDescriptor/FontName/Helvetica/Flags 32>>>>]>>',
    stream(
      `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange ${used.length} beginbfchar ${used.join(' ')} endbfchar endcmap`,
    ),
    `<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>`,
    ...pages.flatMap((page, at) => {
      const lines = page.match(/\S.{0,99}(?=\s|$)|\S{100}/gm) ?? [];
      const height = Math.max(792, lines.length * 12 + 100);
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 ${height}]/Resources<</Font<</F 3 0 R>>>>/Contents ${7 + at * 2} 0 R>>`,
        stream(
          `BT /F 10 Tf 12 TL 50 ${height - 50} Td ${lines.map((line) => `<${codes(line).join('')}> Tj T*`).join(' ')} ET`,
        ),
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `<</Size ${objects.length + 1}/Root 1 0 R${locked ? '/Encrypt 5 0 R/ID[<00><00>]' : ''}>>`;
  return Buffer.from(`${file}${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

/** `parts` are the files beside the main one, each as its name, its kind and its XML. */
function officeFile(folder: string, type: string, main: [string, string], parts: [string, string, string][]): Buffer {
  const relations = (targets: string[][]): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
      .map(([target, kind], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const types = [[`${main[0]}.xml`, `${folder === 'xl' ? 'sheet' : 'document'}.main`], ...parts].map(
    ([name, kind]) => `<Override PartName="/${folder}/${name}" ContentType="${OFFICE}.${type}.${kind}+xml"/>`,
  );
  const files = [
    [
      '[Content_Types].xml',
      `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
    ],
    ['_rels/.rels', relations([[`${folder}/${main[0]}.xml`, 'officeDocument']])],
    [`${folder}/${main[0]}.xml`, main[1]],
    [`${folder}/_rels/${main[0]}.xml.rels`, relations(parts)],
    ...parts.map(([name, , xml]) => [`${folder}/${name}`, xml]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(files.map(([name, xml]) => [name, strToU8(XML + xml)]))));
}

/** Each item is a paragraph, or `{ xml }` for anything else. `parts` gives footnotes or a header as XML. */
export function docxOf(paragraphs: (string | { xml: string })[], parts: Record<string, string> = {}): Buffer {
  const root = (tag: string, xml: string): string =>
    `<w:${tag} xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}">${xml}</w:${tag}>`;
  const body = paragraphs.map((item) =>
    typeof item === 'string' ? `<w:p><w:r><w:t xml:space="preserve">${escape(item)}</w:t></w:r></w:p>` : item.xml,
  );
  return officeFile(
    'word',
    'wordprocessingml',
    ['document', root('document', `<w:body>${body.join('')}</w:body>`)],
    Object.entries(parts).map(([kind, xml]) => [`${kind}.xml`, kind, xml.includes('xmlns') ? xml : root(kind, xml)]),
  );
}

export type SampleCell =
  string | number | boolean | Date | null | { formula?: string; value?: number; format?: string };

/** Dates are read in UTC. A formula without a value is one that was never calculated. */
export function xlsxOf(
  sheets: Record<string, SampleCell[][]>,
  { merges = [] as string[], hiddenRows = [] as number[], hiddenSheets = [] as string[] } = {},
): Buffer {
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  const root = (tag: string, xml: string): string =>
    `<${tag} xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}">${xml}</${tag}>`;
  const strings = new Map<string, number>();
  const formats = new Map([['General', 0]]);
  const indexIn = (map: Map<string, number>, key: string): number => map.get(key) ?? map.set(key, map.size).size - 1;
  const letters = (column: number): string =>
    column < 0 ? '' : letters(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
  const cellXml = (cell: SampleCell, at: string): string => {
    if (cell === null || cell === '') return '';
    if (typeof cell === 'string') return `<c r="${at}" t="s"><v>${indexIn(strings, cell)}</v></c>`;
    if (typeof cell === 'boolean') return `<c r="${at}" t="b"><v>${Number(cell)}</v></c>`;
    if (typeof cell === 'number') return cellXml({ value: cell }, at);
    if (cell instanceof Date) return cellXml({ value: cell.getTime() / 86_400_000 + 25_569, format: 'yyyy-mm-dd' }, at);
    const { formula, value, format = 'General' } = cell;
    return `<c r="${at}" s="${indexIn(formats, format)}">${formula ? `<f>${escape(formula)}</f>` : ''}<v>${value ?? ''}</v></c>`;
  };
  const parts = Object.values(sheets).map((rows, sheet): [string, string, string] => {
    const xml = rows.map(
      (cells, row) =>
        `<row r="${row + 1}"${hiddenRows.includes(row + 1) ? ' hidden="1"' : ''}>${cells.map((cell, column) => cellXml(cell, letters(column) + (row + 1))).join('')}</row>`,
    );
    return [
      `worksheets/sheet${sheet + 1}.xml`,
      'worksheet',
      root('worksheet', `<sheetData>${xml.join('')}</sheetData>${merged && `<mergeCells>${merged}</mergeCells>`}`),
    ];
  });
  const each = (map: Map<string, number>, xml: (text: string, at: number) => string): string =>
    [...map].map(([text, at]) => xml(escape(text), at)).join('');
  const styles =
    `<numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`)}</numFmts>` +
    '<fonts><font/></fonts><fills><fill><patternFill/></fill></fills><borders><border/></borders>' +
    `<cellXfs>${each(formats, (_, at) => `<xf numFmtId="${164 + at}"/>`)}</cellXfs>`;
  const list = Object.keys(sheets).map(
    (name, at) =>
      `<sheet name="${escape(name)}"${hiddenSheets.includes(name) ? ' state="hidden"' : ''} sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  return officeFile(
    'xl',
    'spreadsheetml',
    ['workbook', root('workbook', `<sheets>${list.join('')}</sheets>`)],
    [
      ...parts,
      [
        'sharedStrings.xml',
        'sharedStrings',
        root(
          'sst',
          each(strings, (text) => `<si><t xml:space="preserve">${text}</t></si>`),
        ),
      ],
      ['styles.xml', 'styles', root('styleSheet', styles)],
    ],
  );
}

/** The container of a .docx or .xlsx file that has a password. */
export function lockedOfficeFile(): Buffer {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, 'EncryptedPackage', Buffer.alloc(64));
  return CFB.write(container, { type: 'buffer' });
}
