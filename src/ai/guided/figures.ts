import { afterLastCall, isToolPart, textIn } from '../../shared/chat';
import { isTable } from '../../shared/file-types';
import type { Turn } from '../turn';

const numbersIn = (text: string): string[] => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
/** The same for 1.250,00 and 1,250. */
const digitsOf = (number: string): string => number.replace(/\D/g, '').replace(/^0+|(?<!0)0+$/g, '');

/** Whether an answer about a table has a figure that the model was not given, and so worked out or made up. */
export function hasOwnArithmetic(turn: Turn): boolean {
  const attachments = turn.input.history.flatMap(({ parts }) => parts.filter((part) => part.type === 'attachment'));
  const results = turn.current.parts
    .filter(isToolPart)
    .flatMap(({ status }) => (status.state === 'done' ? [status] : []));
  const sources = results.flatMap(({ sources = [] }) => sources);
  if (!attachments.some(({ name }) => isTable(name)) && !isTable(sources[0]?.path ?? '')) return false;
  const given = [
    turn.current.question,
    ...results.map(({ result }) => result),
    ...[...attachments, ...sources].map(({ text }) => text),
  ];
  // A comma may also stand between two cells.
  const known = new Set(numbersIn(given.join('\n')).flatMap((number) => [number, ...number.split(',')].map(digitsOf)));
  return numbersIn(textIn(afterLastCall(turn.reply.parts))).some(
    (number) => number.length > 1 && !known.has(digitsOf(number)),
  );
}
