/** Answers a sum, a count or the like from a table. The tool does the arithmetic, and its own sentence is the reply. */
import type { ToolPart } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import { baseName, stems } from '../../shared/text';
import type { FileWork } from './file-work';
import { callOf, failureOf, run, type Flow } from './flow';
import { CUES } from './prompt';
import {
  columnLackingYear,
  conditionsIn,
  groupIn,
  namedColumns,
  operationIn,
  valuesIn,
  type Column,
  type Sheet,
} from './table-request';

const MAX_QUERIES = 5;

const resultOf = (part: ToolPart | undefined): string =>
  failureOf(part) ?? (part && 'result' in part.status ? part.status.result : '');

function sheetFor(sheets: Sheet[], question: string): Sheet | undefined {
  const said = stems(question);
  const fit = (sheet: Sheet): number =>
    3 * Number(sheet.name !== undefined && stems(sheet.name).every((stem) => said.includes(stem))) +
    Math.min(1, namedColumns(sheet.columns, question).length) +
    valuesIn(sheet, question).length;
  return sheets.filter(({ rows }) => rows > 0).sort((a, b) => fit(b) - fit(a))[0];
}

async function columnFor({ dialogue, turn }: FileWork, options: Column[]): Promise<Column | undefined> {
  if (options.length < 2) return options[0];
  const names = options.map(({ name }) => name);
  const cue = `Columns: ${names.join(', ')}\n\n${CUES.slots(['column'], turn.current.question)}`;
  const { column } = await dialogue.askTexts({ cue }, { column: { enum: names } });
  return options.find(({ name }) => name === column);
}

/** Resolves with nothing when the question asks for no arithmetic, or not of this table. */
export async function* askTable(work: FileWork, path: string): Flow<string | undefined> {
  const { turn, documents } = work;
  const question = turn.current.question.replace(path, '').replace(baseName(path), '');
  let operation = operationIn(question);
  const { table } = documents;
  if (!operation || !table || !turn.ports.tools.result) return undefined;
  const query = (all: JsonObject[], described?: true): Flow<(ToolPart | undefined)[]> =>
    run(
      turn,
      all.map((values) => callOf(turn, table, { path, ...values }, { do: 'read', file: path, described })),
    );

  const [shape] = yield* query([{ operation: 'describe' }], true);
  if (shape?.status.state !== 'done' || !shape.status.callId) return failureOf(shape);
  const { structuredContent } = await turn.ports.tools.result(shape.status.callId);
  const sheet = sheetFor((structuredContent?.sheets ?? []) as Sheet[], question);
  if (!sheet) return undefined;

  const numbers = sheet.columns.filter(({ type }) => type === 'number');
  const named = namedColumns(
    numbers,
    question.replace(/\S+ \S+ (over|under|above|below|more than|less than) \S*\d/i, ''),
  );
  // "How many units" adds up the column Units.
  if (
    operation === 'count' &&
    namedColumns(numbers, /how many (\S+)|cu[aá]nt[oa]s (\S+)/i.exec(question)?.[0] ?? '').length > 0
  )
    operation = 'sum';
  const measures = numbers.filter(({ name }) => !/^(id|no|nr|year|año|#)\.?$|\b(id|number|zip|phone)$/i.test(name));
  work.dialogue.decision = { do: 'read', file: path };
  const measured = operation === 'count' ? undefined : await columnFor(work, named.length > 0 ? named : measures);
  if (operation !== 'count' && !measured) return undefined;

  const dates = columnLackingYear(sheet, question);
  const [latest] = yield* query(
    dates ? [{ operation: 'max', ...(sheet.name !== undefined && { sheet: sheet.name }), column: dates.name }] : [],
    true,
  );
  const year = /\b(\d{4})-\d\d-\d\d/.exec(resultOf(latest))?.[1];
  const group = groupIn(sheet, question);
  const answers = yield* query(
    conditionsIn(sheet, question, measured, year)
      .slice(0, MAX_QUERIES)
      .map((where) => ({
        operation,
        ...(sheet.name !== undefined && { sheet: sheet.name }),
        ...(measured && { column: measured.name }),
        ...(where.length > 0 && { where }),
        ...(group && { group_by: group.name }),
      })),
  );
  return answers.map((part) => resultOf(part).replaceAll('\n', '  \n')).join('\n\n');
}
