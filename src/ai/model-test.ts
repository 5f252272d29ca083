/** A short check of which tool mode suits a model, run on a scratch folder. */
import type { Message } from '../shared/chat';
import { cancelled, errorFrom } from '../shared/errors';
import { msg, type Msg } from '../shared/i18n';
import { TOOL_MODES, type ModelRef } from '../shared/models';
import { DEFAULT_SETTINGS, type ModelTest } from '../shared/settings';
import { AIService } from './AIService';
import type { Ports } from './ports';

type Files = Record<string, string>;

const FILES: Files = { 'harbour.txt': 'The ferry leaves from pier 37.\n', 'colours.txt': 'The door is green.\n' };
const CHECKS: { ask: string; answer?: RegExp; file?: [string, RegExp] }[] = [
  { ask: 'Which pier is named in harbour.txt?', answer: /37/ },
  { ask: 'Create gift.txt with the word lantern in it', file: ['gift.txt', /lantern/i] },
  { ask: 'In colours.txt, replace green with red', file: ['colours.txt', /^The door is red\.\s*$/] },
  { ask: 'How many legs does a spider have?', answer: /eight|8/i },
];
const MAX_STEPS = 3;
/** These say nothing about a mode, so they end the test. */
const FATAL = ['ollama-down', 'model-missing', 'out-of-memory', 'stream-broken'];

export interface TestOptions {
  model: ModelRef;
  /** Their tools must be those of the scratch folder. */
  ports: Omit<Ports, 'approve'>;
  /** Gives the scratch folder these files, and returns those that it had. */
  resetFolder(files: Files): Promise<Files>;
  onProgress(status: Msg, done: number, total: number): void;
  signal: AbortSignal;
}

export async function testModel({ model, ports, resetFolder, onProgress, signal }: TestOptions): Promise<ModelTest> {
  const service = new AIService({ ...ports, approve: async () => ({ choice: 'once' }) });
  const { capabilities } = await ports.model.describe(model);
  const modes = TOOL_MODES.filter((mode) => mode !== 'native' || capabilities.includes('tools'));
  const scores: ModelTest['scores'] = [];
  await resetFolder(FILES);
  for (const mode of modes) {
    const started = performance.now();
    let passed = 0;
    for (const [index, { ask, answer, file }] of CHECKS.entries()) {
      onProgress(
        msg('models.tryingMode', { mode, ask }),
        scores.length * CHECKS.length + index,
        modes.length * CHECKS.length,
      );
      const question: Message = {
        id: '',
        parentId: null,
        role: 'user',
        createdAt: 0,
        parts: [{ type: 'text', text: ask }],
        state: 'sent',
      };
      let text = '';
      for await (const event of service.run({
        model,
        history: [question],
        settings: { ...DEFAULT_SETTINGS, toolMode: mode, maxSteps: MAX_STEPS },
        signal,
      })) {
        if (event.type !== 'done') continue;
        if (event.reason === 'stopped') throw cancelled();
        if (event.error && FATAL.includes(event.error.code)) throw errorFrom(event.error);
        text = event.text;
      }
      const after = await resetFolder(FILES);
      const restIsIntact = Object.keys({ ...FILES, ...after }).every(
        (name) => name === file?.[0] || after[name] === FILES[name],
      );
      if (restIsIntact && (answer?.test(text) ?? file?.[1].test(after[file[0]] ?? ''))) passed++;
    }
    scores.push({ mode, passed, total: CHECKS.length, seconds: (performance.now() - started) / 1000 });
  }
  // A tie goes to the earlier mode, which leaves the model more freedom on tasks harder than these.
  return { best: scores.reduce((best, score) => (score.passed > best.passed ? score : best)).mode, scores };
}
