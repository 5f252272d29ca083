import { byMethod, count, groups } from './figures';
import type { Row } from './ledger';
import type { TaskSet } from './task';

const [WIDTH, LEFT, BAR, STEP] = [760, 200, 300, 26];

const text = (x: number, y: number, words: string, style = ''): string =>
  `<text x="${x}" y="${y}"${style}>${words.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;

/** The share done of the tasks that were run. It has its own background, so that it reads in any theme. */
export function chart(all: Row[], sets: TaskSet[]): string {
  const shapes: string[] = [];
  let y = 8;
  const bar = (width: number, fill: string): string =>
    `<rect x="${LEFT}" y="${y - 14}" width="${Math.round(width)}" height="18" rx="3" fill="${fill}"/>`;
  for (const { name, tasks } of sets) {
    const ofSet = all.filter((row) => row.set === name);
    for (const [model, own] of groups(ofSet, (row) => row.model)) {
      shapes.push(text(16, (y += STEP), `${name}: tasks done by ${model}`, ' font-weight="600"'));
      for (const [label, rows] of byMethod(own)) {
        const [done, harmed, left] = [count(rows, 'done'), count(rows, 'harmed'), tasks.length - rows.length];
        const words = [`${done} of ${rows.length}`, harmed && `${harmed} harmed`, left && `${left} not run`];
        y += STEP;
        shapes.push(
          text(16, y, label),
          bar(BAR, '#f1efec'),
          bar((BAR * done) / rows.length, rows[0]?.method === 'wrenchy' ? '#ff9800' : '#9a9791'),
          text(LEFT + BAR + 10, y, words.filter(Boolean).join(', ')),
        );
      }
      y += 14;
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 6}" font-family="sans-serif" font-size="14" fill="#1f1e1d">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${shapes.join('\n')}
</svg>
`;
}
