/** What turns cost: one very long reply, and very many short ones. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { Writer } from './seed';
import { compared, type OpenWindow, type Row, type Stage } from './stage';

const REPLY_CHARS = 100_000;
const TOKENS_PER_SECOND = 200;
const KEY_MS = 120;

/** Resolves when the reply has ended. It runs in the page, since a test driver's handles would count as memory. */
function ask(page: Page, question: string): Promise<void> {
  return page.evaluate(async (text) => {
    const until = async (holds: () => unknown): Promise<void> => {
      while (!holds()) await new Promise((resolve) => setTimeout(resolve, 20));
    };
    const lastReply = (): Element | undefined => [...document.querySelectorAll('.assistant')].at(-1);
    const before = lastReply()?.id;
    document.querySelector('textarea')?.focus();
    document.execCommand('insertText', false, text);
    await until(() => document.querySelector('.send:enabled'));
    document.querySelector<HTMLElement>('.send')?.click();
    await until(() => lastReply()?.id !== before && lastReply()?.ariaBusy === 'false');
    const error = document.querySelector('[role=alert]');
    if (error) throw new Error(error.textContent);
  }, question);
}

function longReply(): string {
  const writer = new Writer();
  let text = '';
  for (let part = 1; text.length < REPLY_CHARS; part++) {
    if (part % 8 === 0)
      text += `## ${writer.phrase(2, 5)}\n\nSo $x_{${part}}^2$ gives\n\n$$\\sum_{i=1}^{${part}} \\frac{i}{2}$$\n\n`;
    text += `${writer.answer()}\n\n`;
  }
  return text;
}

export async function streaming(stage: Stage): Promise<Row[]> {
  const { page, devTools, close } = await stage.open(stage.folder(), { aloneMs: 4000 });
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async (): Promise<number> =>
    1000 *
    ((await devTools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  const marks: Promise<number>[] = [];
  const text = longReply();
  stage.ollama.reply = () => ({
    text,
    tokensPerSecond: TOKENS_PER_SECOND,
    onProgress: (share) => void (share >= marks.length / 10 && marks.push(busyMs())),
  });
  const longTasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return durations;
  });

  let ended = false;
  const turn = ask(page, 'Write a long report.').finally(() => (ended = true));
  await delay(500);
  while (!ended) {
    await page.keyboard.type('a few more words ', { delay: KEY_MS });
    await page.keyboard.press('Shift+Home');
  }
  await turn;
  await delay(1000);
  const [long, busy] = [await longTasks.jsonValue(), await Promise.all(marks)];
  await close();
  const tenth = (number: number): number => (busy[number] ?? NaN) - (busy[number - 1] ?? NaN);
  return [
    {
      what: 'A 100 KB reply at 200 tokens a second, while typing: tasks over 50 ms',
      measured: long.map((ms) => `${ms} ms`).join(', ') || 'none',
      baseline: '',
      value: long.length,
      limit: 0,
      isCount: true,
    },
    compared("The same: the page's CPU time in the last tenth, against the first", tenth(10), tenth(1), 'ms', 1.5),
    compared('The same against the second tenth, in which nothing is loaded', tenth(10), tenth(2), 'ms'),
  ];
}

async function settledMemory({ devTools, memory }: OpenWindow): ReturnType<OpenWindow['memory']> {
  await delay(5000);
  await devTools.send('HeapProfiler.collectGarbage');
  await delay(2000);
  return memory();
}

export async function manyTurns(stage: Stage): Promise<Row[]> {
  const shop = { command: 'wrenchy-example', args: ['shop'], trusted: true };
  const window = await stage.open(stage.folder({ 'mcp.json': JSON.stringify({ mcpServers: { shop } }) }));
  const writer = new Writer();
  stage.ollama.reply = (role) =>
    role === 'tool' ? { text: writer.answer() } : { call: { name: 'get_products', arguments: { limit: 3 } } };
  const after = async (turns: number): ReturnType<OpenWindow['memory']> => {
    for (let turn = 0; turn < turns; turn++) await ask(window.page, writer.question());
    return settledMemory(window);
  };
  const [early, late] = [await after(50), await after(450)];
  await window.close();
  return [
    compared('Memory after 500 turns with a tool call, against 50', late.resident, early.resident, 'MB', 1.2),
    compared('The same, without pages shared between processes', late.own, early.own, 'MB'),
  ];
}
