import type { Recommendation } from '../../src/shared/models';

/** Smallest first, with their download sizes in Ollama's library. docs/models.md has the published results behind them. */
const CHOICES = [
  { name: 'qwen3:1.7b', bytes: 1.4e9, why: 'Small and quick. Good at one tool at a time.' },
  { name: 'qwen3.5:4b', bytes: 3.4e9, why: 'Very good with tools for its size, and reads pictures.' },
  { name: 'qwen3.5:9b', bytes: 6.6e9, why: 'Thinks before it acts. Handles tasks of several steps.' },
  { name: 'qwen3.6:35b-a3b', bytes: 23e9, why: 'The most capable here, and fast for its size.' },
];
/** The system, other programs and the context need the rest. */
const MEMORY_SHARE = 0.45;

/** The largest that fit comfortably, best first. */
export function recommend(memoryBytes: number): Recommendation[] {
  const fitting = CHOICES.filter((choice, index) => index === 0 || choice.bytes <= memoryBytes * MEMORY_SHARE);
  return fitting
    .reverse()
    .slice(0, 3)
    .map((choice, index) => ({ ...choice, best: index === 0 }));
}
