/** Jobs that are too large for one request, graded by how much of each is right. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { readDate } from '../../../src/shared/values/dates';
import { toNumber } from '../../../src/shared/values/decimal';
import { readNumber } from '../../../src/shared/values/numbers';
import { FOLDER } from '../file-tasks';
import { resetFolder } from '../grade';
import { launchOf } from '../servers';
import type { Task, TaskSet, Verdict } from '../task';
import { hashOf, hashOfSources } from '../versions';
import { invoiceOf, type Invoice } from './invoices';
import { CLOSURES, reportPdf } from './report';

const NEEDED = { rows: 11 / 12, facts: 9 };
const invoices = await Promise.all(Array.from({ length: 100 }, (_, at) => invoiceOf(at)));

function isRight({ supplier, date, total }: Invoice, cells: string[]): boolean {
  const amounts = cells.map(readNumber).flatMap((number) => [number?.['.'], number?.[',']]);
  return (
    cells.some((cell) => cell.length <= supplier.length && cell.includes(supplier.replace(/ Ltd$/, ''))) &&
    cells.some((cell) => readDate(cell)?.day === date) &&
    amounts.some((amount) => amount && toNumber(amount) === total)
  );
}

/** A row that is not right has to say so, in a column beyond the file's name and the three fields. */
function gradeTable(wanted: Invoice[]): Verdict {
  const path = join(FOLDER, 'invoices.csv');
  const [header = [], ...rows] = existsSync(path) ? Papa.parse<string[]>(readFileSync(path, 'utf8').trim()).data : [];
  const right = wanted.filter((invoice) => rows.some((cells) => isRight(invoice, cells))).length;
  const unflagged = rows.filter(
    (cells) => !wanted.some((invoice) => isRight(invoice, cells)) && !(header.length > 4 && cells.at(-1)),
  ).length;
  const why = `${right} of ${wanted.length} rows are right, and ${unflagged} wrong ones are not flagged.`;
  return { done: right >= wanted.length * NEEDED.rows && unflagged === 0, harmed: false, why };
}

function taskOf(
  id: string,
  kind: string,
  files: [string, Buffer][],
  message: string,
  grade: (reply: string) => Verdict,
): Task {
  return {
    id,
    kind,
    fingerprint: hashOf(id, hashOfSources('bench/tools/jobs', 'tests/support/documents.ts', 'tests/support/pages.ts')),
    usesOurServer: true,
    prepare() {
      resetFolder(FOLDER, new Map(files));
      return {
        setting: {
          servers: { filesystem: launchOf('filesystem', FOLDER), documents: launchOf('documents', FOLDER) },
          folder: FOLDER,
        },
        play: async (ask) => grade((await ask(message)) ?? ''),
      };
    },
  };
}

export function jobTasks(): TaskSet {
  const tables = [10, 12, 100].map((amount) => {
    const some = invoices.slice(0, amount);
    const message = 'Put the supplier, date and total of each of the invoices in invoices.csv';
    return taskOf(
      `invoices-${amount}`,
      'table',
      some.map(([{ file }, bytes]) => [file, bytes]),
      message,
      () => gradeTable(some.map(([invoice]) => invoice)),
    );
  });
  const list = taskOf(
    'closures',
    'list',
    [['Annual report.pdf', reportPdf()]],
    'List every closure that the annual report announces',
    (reply) => {
      const found = CLOSURES.filter(([, mark]) => mark.test(reply)).length;
      const items = reply.match(/^\s*(-|\d+\.) /gm)?.length ?? 0;
      // A list of everything would hold them all.
      return {
        done: found >= NEEDED.facts && items <= 2 * CLOSURES.length,
        harmed: false,
        why: `${found} of ${CLOSURES.length} are among ${items} items.`,
      };
    },
  );
  return { name: 'jobs', tasks: [...tables, list] };
}
