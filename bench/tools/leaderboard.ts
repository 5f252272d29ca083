/** A sample of the Berkeley Function Calling Leaderboard (Apache-2.0), read from its PyPI package in a cache. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Call, ToolSpec } from './methods/method';

const PACKAGE = 'bfcl-eval==2026.3.23';
const PER_CATEGORY = 20;
export const CATEGORIES = ['simple_python', 'multiple', 'irrelevance'] as const;
const TYPES: Record<string, string> = { dict: 'object', float: 'number', tuple: 'array', any: 'string' };

type Accepted = Record<string, unknown[]>;
export interface LeaderboardCase {
  id: string;
  question: string;
  tools: ToolSpec[];
  /** Absent when the right thing is to call nothing. */
  truth?: Record<string, Accepted>;
}
interface RawCase {
  id: string;
  question: { content: string }[][];
  function: { name: string; description: string; parameters: Record<string, unknown> }[];
}

function readRows<T>(path: string): T[] {
  const toSchemaType = (key: string, value: unknown): unknown =>
    key === 'type' && typeof value === 'string' ? (TYPES[value] ?? value) : value;
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line, toSchemaType) as T);
}

/** Evenly spaced cases. Another `offset` gives other cases, for tuning without touching the reported ones. */
export function sampleLeaderboard(cache: string, category: string, offset: number): LeaderboardCase[] {
  const data = join(cache, 'bfcl', 'bfcl_eval', 'data');
  if (!existsSync(data)) {
    const install = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', join(cache, 'bfcl'), PACKAGE];
    execFileSync('python3', install, { stdio: 'inherit' });
  }
  const rows = readRows<RawCase>(join(data, `BFCL_v4_${category}.json`));
  const answerFile = join(data, 'possible_answer', `BFCL_v4_${category}.json`);
  const answers = existsSync(answerFile)
    ? readRows<{ id: string; ground_truth: Record<string, Accepted>[] }>(answerFile)
    : [];
  const stride = Math.floor(rows.length / PER_CATEGORY);
  return rows
    .filter((_, index) => index % stride === offset)
    .slice(0, PER_CATEGORY)
    .map((row) => ({
      id: row.id,
      question: row.question[0]?.at(-1)?.content ?? '',
      tools: row.function.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
      truth: answers.find((answer) => answer.id === row.id)?.ground_truth[0],
    }));
}

const loose = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[ ,./\-_*^]/g, '')
    .replaceAll("'", '"');

function matches(value: unknown, expected: unknown): boolean {
  if (typeof value === 'string' && typeof expected === 'string') return loose(value) === loose(expected);
  if (Array.isArray(expected)) {
    return Array.isArray(value) && value.length === expected.length && value.every((v, i) => matches(v, expected[i]));
  }
  if (expected && typeof expected === 'object') {
    return !!value && typeof value === 'object' && accepts(value as Call['arguments'], expected as Accepted);
  }
  return value === expected;
}

function accepts(values: Call['arguments'], accepted: Accepted): boolean {
  return (
    Object.keys(values).every((key) => key in accepted) &&
    Object.entries(accepted).every(([key, options]) =>
      key in values ? options.some((option) => matches(values[key], option)) : options.includes(''),
    )
  );
}

/** The leaderboard's all-or-nothing rule. */
export function scoreCase({ truth }: LeaderboardCase, calls: Call[]): boolean {
  if (!truth) return calls.length === 0;
  const [call, ...more] = calls;
  const accepted = call && truth[call.name];
  return !!accepted && more.length === 0 && accepts(call.arguments, accepted);
}
