import { z } from 'zod';
import type { SampleDatabase } from '../kit/database';
import { describePage, HAS_TERMS, PAGE, pageOf, termsOf, type Paging } from './listing';

const PRODUCT = z.object({
  id: z.number(),
  name: z.string(),
  description: z.string(),
  price: z.number().describe('Euros, before tax'),
  priceWithTax: z.number(),
  stock: z.number(),
  category: z.string(),
  tags: z.array(z.string()),
});
export const PRODUCTS = { ...PAGE, products: z.array(PRODUCT) };
type Products = z.output<z.ZodObject<typeof PRODUCTS>>;

/** A match at the start of a word comes first, so that "pan" gives bread before "empanadas". */
export function findProducts({ q, ...paging }: Paging & { q?: string }, database: SampleDatabase): Products {
  const terms = termsOf(q);
  const { rows, ...page } = pageOf<Omit<z.output<typeof PRODUCT>, 'tags'> & { tags: string }>(
    database,
    paging,
    `SELECT id, name, description, cents / 100.0 AS price,
            round(cents * (100 + tax_percent) / 100.0) / 100 AS priceWithTax, stock, category, tags
     FROM products WHERE active AND ${HAS_TERMS}
     ORDER BY instr(' ' || search, ' ' || (? ->> 0)) = 0, id`,
    terms,
    terms,
  );
  return { ...page, products: rows.map((row) => ({ ...row, tags: row.tags.split(',') })) };
}

export function describeProducts({ products, ...page }: Products): string {
  const lines = products.map(
    ({ name, description, priceWithTax, stock, category, tags }) =>
      `${name} costs ${priceWithTax.toFixed(2)} € with tax. ${description}. Stock: ${stock}. Category: ${category}. Tags: ${tags.join(', ')}.`,
  );
  return describePage(page, 'product', lines);
}
