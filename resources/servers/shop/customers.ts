import { z } from 'zod';
import type { SampleDatabase } from '../kit/database';
import { describePage, HAS_TERMS, PAGE, pageOf, termsOf, type Paging } from './listing';

const CUSTOMER = z.object({ id: z.number(), name: z.string(), email: z.string(), city: z.string() });
export const CUSTOMERS = { ...PAGE, customers: z.array(CUSTOMER) };
type Customers = z.output<z.ZodObject<typeof CUSTOMERS>>;

export function findCustomers({ q, ...paging }: Paging & { q?: string }, database: SampleDatabase): Customers {
  const sql = `SELECT id, name, email, city FROM customers WHERE ${HAS_TERMS} ORDER BY id`;
  const { rows, ...page } = pageOf<z.output<typeof CUSTOMER>>(database, paging, sql, termsOf(q));
  return { ...page, customers: rows };
}

export function describeCustomers({ customers, ...page }: Customers): string {
  return describePage(
    page,
    'customer',
    customers.map(({ name, email, city }) => `${name}, email ${email}, lives in ${city}.`),
  );
}
