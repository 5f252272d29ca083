/** Tesseract on WebAssembly, in this thread. The wrapper in `tesseract.js` would start a thread that the limits don't cover. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { WrenchyError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isRightToLeft, type Fragment } from '../layout/fragment';
import { readerFile } from '../reader-files';
import { addedLanguages, languageFile } from './languages';

interface Rectangle {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

interface RecognisedLine {
  baseline: Rectangle;
  bbox: Rectangle;
  rowAttributes?: { rowHeight: number };
  words: { text: string; confidence: number; bbox: Rectangle }[];
}

interface Engine {
  Init(folder: null, languages: string, mode: number): number;
  SetVariable(name: string, value: string): boolean;
  /** Reads `/input`. `orientation` is as in EXIF. */
  SetImageFile(orientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetJSONText(): string;
}

interface Core {
  TessBaseAPI: new () => Engine;
  FS: { writeFile(path: string, bytes: Uint8Array): void };
}

const LSTM_ONLY = 1;
/** Upright first, then the turns that a sheet can take in a scanner or in front of a camera. */
const ORIENTATIONS = [1, 6, 8, 3];
const SURE = 75;
const DOUBTFUL = 45;
/** With fewer letters that it is sure of, it has found shapes in a photo and not text. */
const MIN_LETTERS = 6;

let loaded: { languages: string; core: Core; engine: Engine } | undefined;

async function load(folder: string | undefined): Promise<NonNullable<typeof loaded>> {
  const added = addedLanguages(folder);
  const languages = [...new Set([...added, 'eng'])].join('+');
  if (loaded?.languages === languages) return loaded;
  const create = createRequire(import.meta.url)(readerFile('tesseract.cjs')) as (settings: object) => Promise<Core>;
  const quiet = (): void => undefined;
  // It only complains of a language that does not load, and goes on without.
  let isDamaged = false;
  const core = await create({
    wasmBinary: readFileSync(readerFile('tesseract.wasm')),
    print: quiet,
    printErr: (line: string) => (isDamaged ||= line.startsWith('Failed loading language')),
    TesseractProgress: quiet,
  });
  core.FS.writeFile('eng.traineddata', gunzipSync(readFileSync(readerFile('eng.traineddata.gz'))));
  for (const code of added) core.FS.writeFile(`${code}.traineddata`, readFileSync(languageFile(folder!, code)));
  const engine = new core.TessBaseAPI();
  if (engine.Init(null, languages, LSTM_ONLY) !== 0 || isDamaged)
    throw new WrenchyError('storage', msg('documents.languageFileDamaged', { folder }));
  return (loaded = { languages, core, engine });
}

const lettersIn = (lines: RecognisedLine[], least = 0): number =>
  lines
    .flatMap(({ words }) => words)
    .reduce((sum, { text, confidence }) => sum + (confidence >= least && text.length > 1 ? text.length : 0), 0);

/** A sheet is seldom quite straight, and its lines are levelled by the slope that most of them have. */
function fragmentsOf(lines: RecognisedLine[]): Fragment[] {
  const slopeOf = ({ baseline: { x0, y0, x1, y1 } }: RecognisedLine): number => (y1 - y0) / (x1 - x0 || 1);
  const long = lines
    .toSorted((a, b) => b.bbox.x1 - b.bbox.x0 - (a.bbox.x1 - a.bbox.x0))
    .slice(0, Math.ceil(lines.length / 2));
  const slope = long.map(slopeOf).sort((a, b) => a - b)[long.length >> 1] ?? 0;
  let order = 0;
  return lines.flatMap(({ baseline, bbox, rowAttributes, words }) => {
    const y = (baseline.y0 + baseline.y1) / 2 - (slope * (baseline.x0 + baseline.x1)) / 2;
    const size = (rowAttributes?.rowHeight ?? bbox.y1 - bbox.y0) * 1.1;
    // The rules of a table and specks of dust come as punctuation.
    const real = words.filter(
      ({ text, confidence }) => !/^[|¦_]+$/.test(text) && (confidence >= DOUBTFUL || /[\p{L}\p{N}]/u.test(text)),
    );
    return real.map(({ text, confidence, bbox: { x0, x1 } }) => {
      const fragment = {
        text: confidence < DOUBTFUL ? `${text}(?)` : text,
        left: x0 + slope * y,
        right: x1 + slope * y,
        y,
        size,
        order,
      };
      order += text.length + 1;
      return { ...fragment, afterSpace: true, isRightToLeft: isRightToLeft(text) };
    });
  });
}

/** The words in a picture file, or none if it holds no text. A doubtful word ends in `(?)`. */
export async function recognise(image: Uint8Array, folder: string | undefined): Promise<Fragment[]> {
  const { core, engine } = await load(folder);
  core.FS.writeFile('/input', image);
  const read = (orientation: number, segmentation: string): RecognisedLine[] => {
    engine.SetVariable('tessedit_pageseg_mode', segmentation);
    if (engine.SetImageFile(orientation, 0) === 1) throw new Error('The picture does not open.');
    engine.Recognize(null);
    const { blocks } = JSON.parse(engine.GetJSONText()) as { blocks: { paragraphs: { lines: RecognisedLine[] }[] }[] };
    return blocks.flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines));
  };
  let best: RecognisedLine[] = [];
  for (const orientation of ORIENTATIONS) {
    // As one block, since its search for columns drops the lone figures of a table. Columns are found afterwards.
    const lines = read(orientation, '6');
    if (lettersIn(lines, SURE) > lettersIn(best, SURE)) best = lines;
    if (lettersIn(lines, SURE) >= lettersIn(lines) * 0.6) break;
  }
  const isText = lettersIn(best, SURE) >= Math.max(MIN_LETTERS, lettersIn(best) * 0.25);
  return isText ? fragmentsOf(best) : [];
}
