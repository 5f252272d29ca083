// What the document readers and writers load at run time, and the version of the readers, by which a search index is known to be stale.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const FOLDER = join(ROOT, 'out', 'readers');
const font = (family, style = '400Regular') => [
  `NotoSans${family}_${style}.ttf`,
  `@expo-google-fonts/noto-sans${family && `-${family.toLowerCase()}`}/${style}/NotoSans${family}_${style}.ttf`,
];
const FILES = {
  ...Object.fromEntries([
    ...['', 'Mono', 'Arabic', 'Hebrew', 'Devanagari', 'Thai', 'KR', 'SC'].map((family) => font(family)),
    ...['700Bold', '400Regular_Italic'].map((style) => font('', style)),
  ]),
  'NotoEmoji_400Regular.ttf': '@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf',
  'Noto-LICENSE.txt': '@expo-google-fonts/noto-sans/LICENSE_FONT',
  'takumi.wasm': 'takumi-pdf/pkg/takumi_pdf_wasm_bg.wasm',
  'resvg.wasm': '@resvg/resvg-wasm/index_bg.wasm',
  'anydoc.wasm': '@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm',
  'anydoc-LICENSE.txt': '@firecrawl/anydoc-wasm/LICENSE',
  'pdfium.wasm': '@embedpdf/pdfium/dist/pdfium.wasm',
  'pdfium-LICENSE.txt': '@embedpdf/pdfium/LICENSE.pdfium',
  'tesseract.cjs': 'tesseract.js-core/tesseract-core-simd-lstm.js',
  'tesseract.wasm': 'tesseract.js-core/tesseract-core-simd-lstm.wasm',
  'tesseract-LICENSE.txt': 'tesseract.js-core/LICENSE',
  'eng.traineddata.gz': '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
};
const LIBRARIES = /anydoc|pdfium|tesseract|xlsx|postal-mime|msgreader|chardet|iconv|htmlparser|papaparse/;
const SHAPES_THE_INDEX =
  /^(electron.documents.(formats|ocr|passages|search.terms|folder.index-file)|electron.system.text|src.shared.(text|reading-marks|document-parts))/;

/** `sources` are the paths of all source files. */
export function installReaderFiles(sources) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, path] of Object.entries(FILES)) copyFileSync(join(ROOT, 'node_modules', path), join(FOLDER, name));
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const hash = createHash('sha256').update(
    String(Object.entries(devDependencies).filter(([name]) => LIBRARIES.test(name))),
  );
  for (const path of sources.filter((source) => SHAPES_THE_INDEX.test(source)))
    hash.update(readFileSync(join(ROOT, path)));
  writeFileSync(join(FOLDER, 'version'), hash.digest('hex'));
}
