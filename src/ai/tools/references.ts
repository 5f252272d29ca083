/** A document names an earlier result by a reference, so that its figures never pass through the model. */
import { isToolPart, type ToolPart } from '../../shared/chat';
import { badInput } from '../../shared/errors';
import { extensionOf } from '../../shared/file-types';
import { msg } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { markdownOfProduct } from '../../shared/products';
import type { Turn } from '../turn';

const REFERENCE = /!?\[[^\]\n]*\]\(result:([\w-]+)\)/g;

export const referenceTo = ({ id }: ToolPart): string => `![](result:${id})`;

export const productsIn = ({ exchanges }: Turn): ToolPart[] =>
  exchanges
    .flatMap(({ parts }) => parts.filter(isToolPart))
    .filter(({ product, status }) => product && status.state === 'done');

export function withResults(turn: Turn, values: JsonObject): JsonObject {
  const withTotals = extensionOf(String(values.path)) !== 'csv';
  const markdown = String(values.markdown).replace(REFERENCE, (_, id: string) => {
    const product = productsIn(turn).find((call) => call.id === id)?.product;
    if (!product) throw badInput(msg('tools.noResultChat', { id }));
    return `\n\n${markdownOfProduct(product, { withTotals })}\n\n`;
  });
  return { ...values, markdown };
}
