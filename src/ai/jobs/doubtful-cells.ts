/**
 * A wrong value is mostly a real one from the wrong place: the customer for the supplier, the net for the total, the due
 * date for the date. Such a cell is unlike the others of its column, so it is flagged, and its file may be read once more.
 */
import { msg, withCodes } from '../../shared/i18n';
import type { ResultCell } from '../../shared/products';
import { clip, escapeRegExp, fold, words } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { readDate } from '../../shared/values/dates';
import { add, compare, type Decimal } from '../../shared/values/decimal';
import { valuesAmong, type Value } from '../../shared/values/value';
import { oddsOfYes } from '../requests/weigh';
import { cellFor, pageWith, readFields, textOfSources } from './extract';
import type { Job } from './job';
import { withLabels } from './labelled-values';
import { runsIn, valuesIn } from './locate';
import type { Meanings } from './column-meanings';

export interface Reading {
  cells: ResultCell[];
  sources: Source[];
  meanings?: Meanings;
}

const MAX_VALUES = 200;
const LEAST_OTHERS = 2;
/** The share of a column that makes it one of dates or amounts. */
const USUAL = 0.7;
/** The same in every question, so that each label is asked about once. */
const SOME_DAY = '14/05/2024';

const readerOf = (sources: Source[]): ((text: string) => Value | undefined) => valuesAmong(valuesIn(sources));

/** What else in its file an amount is a part of, or a date comes after, as it is written there. */
function rivalsOf({ text }: ResultCell, sources: Source[]): string[] {
  const own = valuesAmong([])(text);
  if (!own) return [];
  const read = readerOf(sources);
  const runs = textOfSources(sources)
    .split('\n')
    .filter((line) => /\d/.test(line))
    .flatMap(runsIn);
  const values = runs.flatMap((run) => (read(run) ? { run, value: read(run)! } : [])).slice(0, MAX_VALUES);
  const amounts = values.flatMap(({ value }): Decimal[] =>
    'number' in value && value.number.scale > 0 && value.number.units !== 0n
      ? [{ ...value.number, units: value.number.units < 0n ? -value.number.units : value.number.units }]
      : [],
  );
  const dates = values.flatMap(({ value }) => ('date' in value && value.date.length >= 10 ? value.date : []));
  const isRival = (value: Value): boolean =>
    'date' in own
      ? 'date' in value &&
        dates.includes(value.date) &&
        value.date.slice(0, 10) < own.date.slice(0, 10) &&
        dates.every((date) => date <= own.date)
      : 'number' in value &&
        amounts.some((part) => compare(part, own.number) < 0 && compare(add(own.number, part), value.number) === 0);
  const rivals = values.filter(({ value }) => isRival(value)).map(({ run }) => run);
  return rivals.filter((run) => !rivals.some((other) => other !== run && other.includes(run)));
}

/** Whether more files have this text and another value in the column than have it as their value. */
function isPassedOver(text: string, chosen: string[], texts: string[]): boolean {
  const own = fold(text);
  const isTaken = (other: string): boolean => other.includes(own) || own.includes(other);
  const others = chosen.filter((other, at) => other && !isTaken(other) && texts[at]?.includes(own)).length;
  return (
    /\p{L}{3}/u.test(text) && others >= Math.max(LEAST_OTHERS, chosen.filter((other) => other && isTaken(other)).length)
  );
}

/** `without` is a text that is kept from the model, which takes no notice of being told that it is wrong. */
async function readAgain(
  job: Job,
  { sources, meanings }: Reading,
  field: string,
  without: string,
): Promise<ResultCell> {
  const text = textOfSources(sources).replace(new RegExp(escapeRegExp(without), 'gi'), '');
  const values = await job.piece([text, field], () =>
    readFields(pageWith(job.turn, text), sources, { fields: [field], meanings }),
  );
  return cellFor(field, values[field], sources);
}

const kindOf = (text: string): string =>
  Object.keys(valuesAmong([])(text) ?? (readDate(text) && { date: text }) ?? {})[0] ?? 'text';

/** A label's word may be cut short. */
const sharedWords = (label: string, field: string): number =>
  words(label).filter((word) => words(field).some((one) => one === word || (word.length > 2 && one.startsWith(word))))
    .length;

/** Another date, whose label has a word of the field where the cell's own has none, and which the model holds the likelier. */
async function betterLabelled(
  job: Job,
  { sources }: Reading,
  field: string,
  cell: ResultCell,
): Promise<ResultCell | undefined> {
  const dated = withLabels(textOfSources(sources))
    .split('\n')
    .flatMap((line) => {
      const run = /\d/.test(line) && runsIn(line).find((one) => readDate(one));
      const label =
        run &&
        line
          .slice(0, line.indexOf(run))
          .replace(/[\s|:]+$/, '')
          .split('|')
          .at(-1)
          ?.trim();
      return run && label ? { label, cell: cellFor(field, run, sources) } : [];
    });
  const shared = (label: string): number => sharedWords(label, field);
  const own = dated.find((one) => one.cell.text === cell.text);
  if (!own || shared(own.label) > 0) return undefined;
  const oddsOf = (label: string): Promise<number> => {
    const text = `I need the "${field}" of a document. Does the following line of it give that, or something else? Say yes if it gives the "${field}", and no if not.\nLine: ${label}: ${SOME_DAY}`;
    return job.piece(text, async () => (await oddsOfYes(job.turn, [{ role: 'user', text }])) ?? 0);
  };
  for (const other of dated.filter((one) => shared(one.label) > 0 && one.cell.text !== cell.text))
    if ((await oddsOf(other.label)) > (await oddsOf(own.label))) return other.cell;
  return undefined;
}

const orElse = (cell: ResultCell, other: string): ResultCell => ({
  ...cell,
  ...withCodes({ doubt: msg('jobs.itMayBe', { other: clip(other, 60) }) }),
});

export async function lookAgain(job: Job, readings: Reading[], field: string, column: number): Promise<void> {
  const cells = readings.map((reading) => reading.cells[column]!);
  const [chosen, texts] = [
    cells.map(({ text }) => fold(text)),
    readings.map(({ sources }) => fold(textOfSources(sources))),
  ];
  const rivals = readings.map(({ sources }, at) => rivalsOf(cells[at]!, sources));
  const areRivalsRare = rivals.filter(({ length }) => length > 0).length * 2 <= chosen.filter(Boolean).length;
  const kinds = cells.filter(({ text }) => text).map(({ text }) => kindOf(text));
  const usual = kinds.find((kind) => kinds.filter((other) => other === kind).length >= kinds.length * USUAL);

  const checked = async (reading: Reading, cell: ResultCell, others: string[]): Promise<ResultCell> => {
    if (usual && usual !== 'text' && kindOf(cell.text) === 'text') {
      const again = await readAgain(job, reading, field, cell.text);
      return kindOf(again.text) === usual ? again : { ...cell, ...withCodes({ doubt: msg('jobs.unlikeOthers') }) };
    }
    if (isPassedOver(cell.text, chosen, texts)) {
      const again = await readAgain(job, reading, field, cell.text);
      return again.text && !isPassedOver(again.text, chosen, texts)
        ? orElse(again, cell.text)
        : { ...cell, ...withCodes({ doubt: msg('jobs.commonToOthers') }) };
    }
    const labelled = kindOf(cell.text) === 'date' && (await betterLabelled(job, reading, field, cell));
    if (labelled) return orElse(labelled, cell.text);
    const isLabelled = ({ source }: ResultCell): boolean => sharedWords(source?.text ?? '', field) > 0;
    const whole = others.map((other) => cellFor(field, other, reading.sources)).find(isLabelled);
    if (whole && kindOf(cell.text) === 'number' && !isLabelled(cell)) return orElse(whole, cell.text);
    // The model is no judge of this: it takes the cash that was handed over for the total.
    return others[0] && areRivalsRare ? orElse(cell, others[0]) : cell;
  };
  for (const [at, reading] of readings.entries())
    if (cells[at]!.text) reading.cells[column] = await checked(reading, cells[at]!, rivals[at]!);
}
