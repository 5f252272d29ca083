/** What the shop's tools have in common: pages and search. */
import { z } from 'zod';
import type { Value } from '../../../electron/system/sqlite';
import { count, fold } from '../../../src/shared/text';
import type { SampleDatabase } from '../kit/database';

export const PAGING = {
  page: z.int().min(1).max(1_000_000).default(1).describe('Page number'),
  limit: z.int().min(1).max(100).default(10).describe('Results per page'),
};
export const PAGE = { total: z.number(), page: z.number(), pages: z.number(), limit: z.number() };

export type Paging = z.output<z.ZodObject<typeof PAGING>>;
export type Page = z.output<z.ZodObject<typeof PAGE>>;

export const searchText = (description: string): z.ZodString => z.string().trim().min(1).max(200).describe(description);

export function pageOf<Row>(
  database: SampleDatabase,
  { page, limit }: Paging,
  sql: string,
  ...values: Value[]
): Page & { rows: Row[] } {
  const { rows, total } = database.slice<Row>(sql, values, limit, (page - 1) * limit);
  return { total, page, pages: Math.ceil(total / limit), limit, rows };
}

/** True for a row whose `search` holds every word of `termsOf`. Unlike LIKE, `instr` has no wildcards. */
export const HAS_TERMS = 'NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(search, value) = 0)';

/** Without case or accents, and without a plural's s, so that "cafés" finds "Café". */
export function termsOf(query = ''): string {
  return JSON.stringify((fold(query) || query).split(/\s+/).map((word) => word.replace(/^(\p{L}{3,}?)e?s$/u, '$1')));
}

export function describePage({ total, page, pages }: Page, noun: string, lines: string[]): string {
  if (total === 0) return `No ${noun}s found.`;
  return [
    `Found ${count(total, noun)}${pages > 1 || page > 1 ? ` (page ${page} of ${pages})` : ''}.`,
    ...lines.map((line) => `- ${line}`),
  ].join('\n');
}
