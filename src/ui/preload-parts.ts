import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const START_AFTER_MS = 1000;

/** The page waits while the system is asked about each font family that it meets for the first time. */
function lookUpFont(families: string): void {
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = `15px ${families}`;
  context.measureText('a∑');
}

/** The parsers take several times as long on their first text. This one is drawn outside the page. */
async function parseOnce(): Promise<void> {
  const { Markdown } = await import('./markdown/Markdown');
  const root = createRoot(document.createElement('div'));
  flushSync(() =>
    root.render(
      createElement(Markdown, { text: '# A\n\n- *b* `c`\n\n| d |\n| - |\n| e |\n\nf', streaming: true, maths: true }),
    ),
  );
  root.unmount();
}

/** What a reply needs. Loading one of these takes long enough to be felt while the reply streams. */
const PARTS: (() => unknown)[] = [
  () => import('./chat/Messages'),
  parseOnce,
  () => import('./common/PopupMenu'),
  () => import('./markdown/highlight'),
  () => import('./markdown/Formula'),
  () => lookUpFont(getComputedStyle(document.body).getPropertyValue('--mono')),
  () => lookUpFont('KaTeX_Main, KaTeX_Math, math, "Times New Roman", serif'),
];

/** Loads them one at a time, while the window has nothing else to do. */
export async function preloadParts(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, START_AFTER_MS));
  for (const load of PARTS) {
    await new Promise((resolve) => requestIdleCallback(resolve));
    await load();
  }
}
