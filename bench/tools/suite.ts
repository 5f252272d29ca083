import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';

const taskSchema = z.object({
  id: z.string(),
  kind: z.string(),
  /** Messages sent in the same chat before `ask`. */
  before: z.array(z.string()).default([]),
  ask: z.string(),
  answer: z.array(z.string()).default([]),
  files: z.record(z.string(), z.string().nullable()).default({}),
  heldOut: z.boolean().default(false),
});

const suiteSchema = z.object({
  servers: z.array(z.enum(['filesystem', 'memory', 'everything', 'crowd'])).default(['filesystem']),
  files: z.record(z.string(), z.string()),
  /** Long files: `line` repeated, with `facts` in place of the numbered lines. */
  padded: z
    .record(z.string(), z.object({ line: z.string(), lines: z.number(), facts: z.record(z.string(), z.string()) }))
    .default({}),
  /** Many small files. */
  crowd: z.object({ path: z.string(), text: z.string(), count: z.number(), groups: z.number() }).optional(),
  tasks: z.array(taskSchema),
});

export type Task = z.infer<typeof taskSchema>;
export type ServerKind = z.infer<typeof suiteSchema>['servers'][number];
export interface Suite {
  name: string;
  servers: ServerKind[];
  files: Map<string, string>;
  tasks: Task[];
}

export function loadSuite(path: string): Suite {
  const parsed = suiteSchema.safeParse(JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')));
  if (!parsed.success) throw new Error(`${path} is not a task file:\n${z.prettifyError(parsed.error)}`);
  const { servers, padded, crowd, tasks } = parsed.data;
  const files = new Map(Object.entries(parsed.data.files));
  for (const [name, { line, lines, facts }] of Object.entries(padded)) {
    const rows = Array.from({ length: lines }, (_, n) => facts[n] ?? line.replaceAll('{n}', String(n)));
    files.set(name, `${rows.join('\n')}\n`);
  }
  for (let n = 0; crowd && n < crowd.count; n++) {
    const name = crowd.path.replace('{group}', String(n % crowd.groups)).replace('{n}', String(n));
    files.set(name, crowd.text.replace('{n}', String(n)));
  }
  return { name: basename(path, '.json'), servers, files, tasks };
}
