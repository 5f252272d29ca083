import type { ToolPart } from '../../shared/chat';
import { stems } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { MONTHS } from './periods';
import { telling } from './relevance';
import { operationIn } from './table-request';

const MAX_PASSAGES = 3;
const ASKING = stems(
  'what which when where much many does have that this with from there about tell please file document according cual cuanto cuando donde para como',
);
/** A question for a figure has these words, and the table that holds the figure need not. */
const RECKONING = stems(
  `total average altogether count highest lowest spend spent paid cost spreadsheet table last year month ${MONTHS.join(' ')}`,
);

/** A search always finds something. Only passages that have a good part of the question's words go to the model. */
export function passagesOf({ status, decision }: ToolPart, question: string): Source[] {
  const asked = [...new Set(telling(question))].filter((stem) => !ASKING.includes(stem));
  const subject = operationIn(question)
    ? asked.filter((stem) => !RECKONING.includes(stem) && !/^\d{4}$/.test(stem))
    : [];
  const core = subject.length > 0 ? subject : asked;
  const scored = (status.state === 'done' ? (status.sources ?? []) : []).flatMap((source) => {
    const has = new Set(stems(`${source.file} ${source.sheet ?? ''} ${source.text}`));
    const hitsOf = (some: string[]): number => some.filter((stem) => has.has(stem)).length;
    return hitsOf(core) >= Math.max(1, Math.min(2, core.length / 2)) ? [{ source, hits: hitsOf(asked) }] : [];
  });
  const best = Math.max(Number(decision?.searched ?? 1), ...scored.map(({ hits }) => hits));
  return scored.flatMap(({ source, hits }) => (hits === best ? [source] : [])).slice(0, MAX_PASSAGES);
}
