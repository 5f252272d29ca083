import { z } from 'zod';
import { defineTool } from '../define-tool';
import { describePage, PAGE, pageOf, PAGING } from '../listing';

const STATUS = z.enum(['pending', 'shipped', 'delivered', 'cancelled']);
const ORDER = z.object({ id: z.number(), customer: z.string(), status: STATUS, date: z.string(), amount: z.number() });

// `z.iso.date()` would put a pattern of 200 characters into every prompt.
const day = (description: string) =>
  z
    .string()
    .refine((text) => z.iso.date().safeParse(text).success, 'Write a date as YYYY-MM-DD')
    .meta({ format: 'date', description });

export default defineTool({
  name: 'get_orders',
  description: 'List orders, newest first. They can be filtered by status and by date.',
  readOnly: true,
  input: {
    status: STATUS.optional(),
    dateFrom: day('First day, as YYYY-MM-DD').optional(),
    dateTo: day('Last day, as YYYY-MM-DD').optional(),
    ...PAGING,
  },
  output: { ...PAGE, orders: z.array(ORDER) },
  run({ status = null, dateFrom = '0000', dateTo = '9999-99', ...paging }, database) {
    if (dateFrom > dateTo) throw new Error(`dateFrom (${dateFrom}) is after dateTo (${dateTo}). Swap them.`);
    const { rows, ...page } = pageOf<z.output<typeof ORDER>>(
      database,
      paging,
      `SELECT orders.id, name AS customer, status, date, cents / 100.0 AS amount
       FROM orders JOIN customers ON customers.id = customer_id
       WHERE status = coalesce(?, status) AND date BETWEEN ? AND ? ORDER BY date DESC, orders.id DESC`,
      status,
      dateFrom,
      dateTo,
    );
    return { ...page, orders: rows };
  },
  text: ({ orders, ...page }) =>
    describePage(
      page,
      'order',
      orders.map(
        ({ id, customer, status, date, amount }) =>
          `Order ${id} by ${customer} on ${date} is ${status}: ${amount.toFixed(2)} €.`,
      ),
    ),
});
