/** Which places an answer came from. They are found in what the model was given, so it can't make one up. */
import { afterLastCall, isToolPart, textIn, type Message, type ToolPart } from './chat';
import { english, msg, type Msg } from './i18n';
import { plainProduct, type Product } from './products';
import { baseName, stems } from './text';
import type { Source } from './tools';
import { isAddress } from './web';

type Reply = Pick<Message, 'parts' | 'asides'>;

const MAX_CITED = 3;

export function placeOf({ path, page, sheet, line }: Source): Msg {
  return page
    ? msg('documents.page', { page })
    : sheet
      ? msg('documents.sheet', { sheet })
      : line && !isAddress(path)
        ? msg('documents.line', { line })
        : '';
}

export function describeSource(source: Source): string {
  return [source.file, english(placeOf(source))].filter(Boolean).join(', ');
}

const isFigure = (stem: string): boolean => /\d/.test(stem);
/** So that 1,538 meets 1538. */
const termsOf = (text = ''): string[] => [
  ...new Set([...stems(text), ...stems(text.replace(/(?<=\d)[,.](?=\d{3}\b)/g, ''))]),
];

/** The sources that hold the answer's facts, each adding some that the ones before it lack. */
export function citationsOf({ parts, asides = [] }: Reply): Source[] {
  const open = new Set(termsOf(textIn(afterLastCall(parts))).filter((stem) => stem.length > 3 || isFigure(stem)));
  const calls = parts.filter(isToolPart);
  if (calls.some(({ changes }) => changes)) return [];
  const sources = [
    ...calls.flatMap(({ status }) => (status.state === 'done' ? (status.sources ?? []) : [])),
    ...asides.flatMap((aside) => aside.sources ?? []),
  ];
  // A passage that repeats the question's words is worth less than the one that has the figure.
  const score = (text = ''): number =>
    termsOf(text).reduce((sum, stem) => sum + (open.has(stem) ? (isFigure(stem) ? 3 + stem.length * 2 : 1) : 0), 0);
  const bestOf = <T>(items: T[], textOf: (item: T) => string | undefined): T | undefined =>
    items.map((item) => ({ item, score: score(textOf(item)) })).sort((a, b) => b.score - a.score)[0]?.item;
  // One shared word is chance, unless the answer has hardly any others.
  const least = Math.max(1, Math.min(3, Math.floor(open.size / 2) + 1));
  const cited: Source[] = [];
  while (cited.length < MAX_CITED) {
    const best = bestOf(sources, ({ text }) => text);
    if (!best || score(best.text) < (cited.length === 0 ? least : 6)) break;
    const lines = best.page || best.sheet ? [] : (best.text ?? '').split('\n');
    const offset = lines.indexOf(bestOf(lines, (line) => line) ?? '');
    cited.push(best.line && offset > 0 ? { ...best, line: best.line + offset } : best);
    for (const stem of termsOf(best.text)) open.delete(stem);
  }
  return cited;
}

/** The line of a source that has the most of an answer in it. */
export function focusIn({ text = '' }: Source, answer: string): string | undefined {
  const said = new Set(termsOf(answer));
  const score = (line: string): number =>
    termsOf(line).reduce((sum, stem) => sum + (said.has(stem) ? (isFigure(stem) ? 4 : 1) : 0), 0);
  return text
    .split('\n')
    .map((line) => ({ line, score: score(line) }))
    .sort((a, b) => b.score - a.score)[0]?.line;
}

/** What the model was given of the files that its answer cites or, if it cites none, of those that it read. */
export function textsRead({ parts }: Reply, cited: Source[]): Map<string, string> {
  const read = parts
    .filter(isToolPart)
    .flatMap(({ name, status }) => (name === 'read_document' && status.state === 'done' ? (status.sources ?? []) : []));
  const texts = new Map<string, string>();
  const wanted =
    cited.length > 0 ? [...read.filter(({ file }) => cited.some((one) => one.file === file)), ...cited] : read;
  for (const { file, text = '' } of wanted) texts.set(file, `${texts.get(file) ?? ''}\n${text}`);
  return texts;
}

/** The SQL behind an answer: the last query that ran for each set of tables. */
export function queriesOf({ parts }: Reply): string[] {
  const ran = parts
    .filter(isToolPart)
    .filter(({ name, status }) => /^(query_tables|chart_table)$/.test(name) && status.state === 'done');
  const queries = ran.flatMap(({ arguments: { paths, sql } }) =>
    typeof sql === 'string' ? [[String(paths), sql.trim()] as const] : [],
  );
  return [...new Map(queries).values()];
}

/** What the calls have made, but for a text that the answer holds. */
export function productsOf({ parts }: Reply): (ToolPart & { product: Product })[] {
  const isShown = ({ table, chart, markdown = '' }: Product): boolean =>
    !!(chart ?? table?.rows.length) || !textIn(parts).includes(markdown);
  return parts.filter(
    (part): part is ToolPart & { product: Product } => isToolPart(part) && !!part.product && isShown(part.product),
  );
}

/** An answer for a reader without the window: its queries, and the documents that it doesn't cite, come after it. */
export function withSources(answer: string, reply: Reply): string {
  const missing = citationsOf(reply).filter(
    (source) =>
      !source.implied &&
      !(
        answer.includes(isAddress(source.path) ? source.path : baseName(source.file)) &&
        answer.toLowerCase().includes(english(placeOf(source)).toLowerCase())
      ),
  );
  const notes = [
    ...queriesOf(reply).map((sql) => `Query: ${sql.replace(/\s*\n\s*/g, ' ')}`),
    ...(missing.length > 0 ? [`Source: ${missing.map(describeSource).join('; ')}`] : []),
  ];
  const products = productsOf(reply).map(({ product }) => plainProduct(product));
  return [answer, ...products, notes.join('\n')].filter((text, at) => text || at === 0).join('\n\n');
}
