import { expect, test } from 'vitest';
import { summaryOf } from './describe';

const OPENING = 'This tool is part of the shop. The shop sells bikes.';

test.each([
  [['Lists orders. Slow for many.', 'Adds one.'], 'Lists orders.'],
  [['Lists orders,\nnewest first\n\nMore.'], 'Lists orders, newest first'],
  [['列出订单。很慢。'], '列出订单。'],
  [[`${OPENING} Lists orders. Slow.`, `${OPENING} Adds one.`, `${OPENING} Drops one.`], 'Lists orders.'],
  [['Lists orders. Old ones.', 'Lists orders. New ones.'], 'Lists orders.'],
  [[OPENING, OPENING, OPENING], 'This tool is part of the shop.'],
  [[''], ''],
])('the first of %j is summed up as %j', (descriptions, summary) => {
  const tools = descriptions.map((description, at) => ({ server: 'shop', name: `t${at}`, description }));
  expect(summaryOf(tools[0], tools)).toBe(summary);
});
