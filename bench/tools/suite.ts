import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { docxOf, pdfOf, xlsxOf } from '../../tests/support/documents';

const taskSchema = z.object({
  id: z.string(),
  kind: z.string(),
  /** Messages sent in the same chat before `ask`. */
  before: z.array(z.string()).default([]),
  ask: z.string(),
  answer: z.array(z.string()).default([]),
  /** Patterns that the reply must not match. */
  not: z.array(z.string()).default([]),
  files: z.record(z.string(), z.string().nullable()).default({}),
  /** The files that match each pattern go to its replacement. */
  moves: z.record(z.string(), z.string()).default({}),
});

const suiteSchema = z.object({
  servers: z.array(z.enum(['filesystem', 'documents', 'memory', 'everything', 'crowd'])).default(['filesystem']),
  files: z.record(z.string(), z.string()),
  /** Long files: `line` repeated, with `facts` in place of the numbered lines. */
  padded: z
    .record(z.string(), z.object({ line: z.string(), lines: z.number(), facts: z.record(z.string(), z.string()) }))
    .default({}),
  /** A PDF's pages, a Word file's paragraphs, or a workbook's sheets. */
  documents: z
    .record(
      z.string(),
      z.union([z.array(z.string()), z.record(z.string(), z.array(z.array(z.union([z.string(), z.number()]))))]),
    )
    .default({}),
  /** How many times a file or document with `{n}` in its name is made. */
  copies: z.number().default(1),
  /** Many small files. */
  crowd: z.object({ path: z.string(), text: z.string(), count: z.number(), groups: z.number() }).optional(),
  tasks: z.array(taskSchema),
});

export type Task = Omit<z.infer<typeof taskSchema>, 'moves'>;
export type ServerKind = z.infer<typeof suiteSchema>['servers'][number];
export interface Suite {
  name: string;
  servers: ServerKind[];
  files: Map<string, string | Buffer>;
  /** The servers and the folder as the task file gives them, which is stable where a zip file's bytes are not. */
  recipe: string;
  tasks: Task[];
}

export function loadSuite(path: string): Suite {
  const parsed = suiteSchema.safeParse(JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')));
  if (!parsed.success) throw new Error(`${path} is not a task file:\n${z.prettifyError(parsed.error)}`);
  const { servers, padded, crowd, documents, copies } = parsed.data;
  const files: Suite['files'] = new Map();
  for (const [name, content] of Object.entries({ ...parsed.data.files, ...documents })) {
    for (let n = 1; n <= (name.includes('{n}') ? copies : 1); n++) {
      const numbered = (text: string): string => (name.includes('{n}') ? text.replaceAll('{n}', String(n)) : text);
      if (typeof content === 'string') files.set(numbered(name), numbered(content));
      else if (!Array.isArray(content)) files.set(numbered(name), xlsxOf(content));
      else files.set(numbered(name), (name.endsWith('.pdf') ? pdfOf : docxOf)(content.map(numbered)));
    }
  }
  for (const [name, { line, lines, facts }] of Object.entries(padded)) {
    const rows = Array.from({ length: lines }, (_, n) => facts[n] ?? line.replaceAll('{n}', String(n)));
    files.set(name, `${rows.join('\n')}\n`);
  }
  for (let n = 0; crowd && n < crowd.count; n++) {
    const name = crowd.path.replace('{group}', String(n % crowd.groups)).replace('{n}', String(n));
    files.set(name, crowd.text.replace('{n}', String(n)));
  }
  const tasks = parsed.data.tasks.map(({ moves, ...task }) => {
    for (const name of files.keys()) {
      const [pattern, to = ''] = Object.entries(moves).find(([other]) => new RegExp(other).test(name)) ?? [];
      if (pattern) Object.assign(task.files, { [name]: null, [name.replace(new RegExp(pattern), to)]: '' });
    }
    return task;
  });
  return {
    name: basename(path, '.json'),
    servers,
    files,
    recipe: JSON.stringify({ ...parsed.data, tasks: undefined }),
    tasks,
  };
}
