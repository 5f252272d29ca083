/** A document names an earlier result by a reference, so that its figures never pass through the model. */
import { isToolPart, type ToolPart } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { extensionOf } from '../../shared/file-types';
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
    if (!product) throw new WrenchyError('bad-input', `There is no result ${id} in this chat.`);
    return `\n\n${markdownOfProduct(product, { withTotals })}\n\n`;
  });
  return { ...values, markdown };
}
