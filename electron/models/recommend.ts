import { msg, withCodes } from '../../src/shared/i18n';
import type { Recommendation } from '../../src/shared/models';

/**
 * Smallest first, with their download sizes in Ollama's library. None was measured with Wrenchy. They rest on published
 * results with tools: in this order, 28.4, 50.3 and 66.1 on BFCL v4, and 67.2 on τ³-bench. The first is from that
 * leaderboard of April 2026, and the others are their maker's.
 */
const CHOICES = [
  { name: 'qwen3:1.7b', bytes: 1.4e9, why: msg('models.smallAndQuick') },
  { name: 'qwen3.5:4b', bytes: 3.4e9, why: msg('models.veryGoodToolsSize') },
  { name: 'qwen3.5:9b', bytes: 6.6e9, why: msg('models.thinksBeforeActs') },
  { name: 'qwen3.6:35b-a3b', bytes: 23e9, why: msg('models.mostCapableHereFast') },
];
/** The system, other programs and the context need the rest. */
const MEMORY_SHARE = 0.45;

/** The largest that fit comfortably, best first. */
export function recommend(memoryBytes: number): Recommendation[] {
  const fitting = CHOICES.filter((choice, index) => index === 0 || choice.bytes <= memoryBytes * MEMORY_SHARE);
  return fitting
    .reverse()
    .slice(0, 3)
    .map(({ why, ...choice }, index) => ({ ...choice, ...withCodes({ why }), best: index === 0 }));
}
