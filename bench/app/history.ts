/** Opening and searching chats, each timed in the page from the user's action to the frame that shows the result. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { median } from '../statistics';
import { QUERIES, seedChats } from './seed';
import { compared, type Row, type Stage } from './stage';

const ROUNDS = 15;
const PAUSE_MS = 250;

/** Clicks `target`, or types `text` into it, and waits until `shown` has been painted with other text than before. */
function timeUntil(page: Page, action: { target: string; text?: string; shown: string }): Promise<number> {
  return page.evaluate(async ({ target, text, shown }) => {
    const read = (): string | null | undefined => document.querySelector(shown)?.textContent;
    const before = read();
    const element = document.querySelector(target) as HTMLInputElement;
    const start = performance.now();
    await new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => read() && read() !== before && (observer.disconnect(), resolve()));
      observer.observe(document.body, { childList: true, subtree: true, characterData: true });
      if (text === undefined) return element.click();
      element.select();
      document.execCommand(text ? 'insertText' : 'delete', false, text);
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  }, action);
}

export async function opening(stage: Stage): Promise<Row[]> {
  const home = stage.folder();
  for (const messagesPerChat of [10_000, 100]) await seedChats(home, { chats: 1, messagesPerChat });
  const { page, close } = await stage.open(home);
  const times: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, own] of times.entries()) {
      own.push(await timeUntil(page, { target: `.chat-list > li:nth-child(${index + 1}) a`, shown: '.markdown' }));
      await delay(PAUSE_MS);
      await timeUntil(page, { target: '.sidebar > .nav-item', shown: '.empty-chat' });
      await delay(PAUSE_MS);
    }
  }
  await close();
  const [short = NaN, long = NaN] = times.map(median);
  return [compared('Opening a chat of 10,000 messages, against 100', long, short, 'ms', 1.5)];
}

async function searchTimes(stage: Stage, messages: number): Promise<number[]> {
  const home = stage.folder();
  await seedChats(home, { chats: messages / 20, messagesPerChat: 20 });
  const { page, close } = await stage.open(home);
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('combobox', { name: 'Words to find' }).waitFor();
  const box = { target: '.search input', shown: '.search [role=status]' };
  const medians: number[] = [];
  for (const text of Object.values(QUERIES)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await timeUntil(page, { ...box, text }));
      await timeUntil(page, { ...box, text: '' });
    }
    medians.push(median(times));
  }
  await close();
  return medians;
}

export async function search(stage: Stage): Promise<Row[]> {
  const [few, many] = [await searchTimes(stage, 10_000), await searchTimes(stage, 100_000)];
  const rows = Object.keys(QUERIES).map((kind, index) =>
    compared(
      `Search in 100,000 messages, against 10,000 (worst kind of query: ${kind})`,
      many[index] ?? NaN,
      few[index] ?? NaN,
      'ms',
      3,
    ),
  );
  return rows.sort((a, b) => b.value - a.value).slice(0, 1);
}
