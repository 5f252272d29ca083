import type { Recommendation } from '../../src/shared/models';

/** Models trained to call tools, smallest first, with their download sizes in Ollama's library. */
const CHOICES = [
  { name: 'qwen3:1.7b', bytes: 1.4e9, why: 'Small and quick. Good at one tool at a time.' },
  { name: 'qwen3:4b-instruct', bytes: 2.5e9, why: 'Very good with tools for its size, and answers without a wait.' },
  { name: 'qwen3:8b', bytes: 5.2e9, why: 'Thinks before it acts. Handles tasks of several steps.' },
  { name: 'gpt-oss:20b', bytes: 14e9, why: 'Strong reasoning, and fast for its size.' },
  { name: 'qwen3:30b', bytes: 19e9, why: 'The most capable here, and fast for its size.' },
];
/** The system, other programs and the context need the rest. */
const MEMORY_SHARE = 0.42;

/** The largest that fit comfortably, best first. */
export function recommend(memoryBytes: number): Recommendation[] {
  const fitting = CHOICES.filter((choice, index) => index === 0 || choice.bytes <= memoryBytes * MEMORY_SHARE);
  return fitting
    .reverse()
    .slice(0, 3)
    .map((choice, index) => ({ ...choice, best: index === 0 }));
}
