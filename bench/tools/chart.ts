import type { Row } from './ledger';
import { METHODS, NO_PROFILE } from './report';

const GROUPS = { 'File tasks': ['files'], 'Servers with no profile': NO_PROFILE };
const [LEFT, BAR, STEP] = [120, 400, 26];

/** Tasks done by each method, for the first model. It has its own background, so that it reads in any theme. */
export function chart(all: Row[]): string {
  const model = all[0]?.model ?? '';
  const shapes: string[] = [];
  let y = 8;
  for (const [title, suites] of Object.entries(GROUPS)) {
    shapes.push(
      `<text x="16" y="${(y += STEP)}" font-weight="600">${title} done by ${model.replace(/[<&]/g, '')}</text>`,
    );
    for (const [method, label] of Object.entries(METHODS)) {
      const rows = all.filter((row) => row.model === model && row.method === method && suites.includes(row.suite));
      if (rows.length === 0) continue;
      const done = rows.filter((row) => row.done).length;
      const bar = (width: number, fill: string): string =>
        `<rect x="${LEFT}" y="${y - 14}" width="${width}" height="18" rx="3" fill="${fill}"/>`;
      y += STEP;
      shapes.push(
        `<text x="16" y="${y}">${label}</text>`,
        bar(BAR, '#f1efec'),
        bar(Math.round((BAR * done) / rows.length), method === 'wrenchy' ? '#ff9800' : '#9a9791'),
        `<text x="${LEFT + BAR + 10}" y="${y}">${done} of ${rows.length}</text>`,
      );
    }
    y += 14;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="610" height="${y + 6}" font-family="sans-serif" font-size="14" fill="#1f1e1d">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${shapes.join('\n')}
</svg>
`;
}
