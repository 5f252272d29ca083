import { z } from 'zod';
import { CHART_TYPES, MAX_CHART_ROWS, type Chart } from './products';

export const chartSchema: z.ZodType<Chart> = z.object({
  type: z.enum(CHART_TYPES),
  title: z.string().optional(),
  columns: z.array(z.string()).min(2),
  rows: z
    .array(z.array(z.union([z.string(), z.number(), z.null()])))
    .min(1)
    .max(MAX_CHART_ROWS),
});
