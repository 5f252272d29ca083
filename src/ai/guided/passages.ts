import type { ToolPart } from '../../shared/chat';
import { stems } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { telling } from './relevance';

const MAX_PASSAGES = 3;
const ASKING = stems(
  'what which when where much many does have that this with from there about tell please file document according cual cuanto cuando donde para como',
);

/** A search always finds something. Only passages that have a good part of the question's words go to the model. */
export function passagesOf({ status }: ToolPart, question: string): Source[] {
  const asked = [...new Set(telling(question))].filter((stem) => !ASKING.includes(stem));
  const scored = (status.state === 'done' ? (status.sources ?? []) : []).map((source) => {
    const has = new Set(stems(`${source.file} ${source.text}`));
    return { source, hits: asked.filter((stem) => has.has(stem)).length };
  });
  const needed = Math.max(1, Math.min(2, asked.length / 2), ...scored.map(({ hits }) => hits));
  return scored.flatMap(({ source, hits }) => (hits >= needed ? [source] : [])).slice(0, MAX_PASSAGES);
}
