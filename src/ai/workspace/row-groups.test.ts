import { expect, test } from 'vitest';
import { isGrid, rollCall } from './row-groups';

const REGISTER = 'name,Mon,Tue,Wed,Thu\nAna,y,y,y,y\nBo,y,n,n,y\nCy,y,n,y,y\nDi,y,y,y,y\n';

test('the marks of a register are counted by column and by row', () => {
  expect(isGrid(REGISTER)).toBe(true);
  expect(rollCall('a.csv', new Map([['a.csv', REGISTER]]))).toEqual(
    expect.arrayContaining([
      "Number of 'y' by column: Mon: 4, Thu: 4, Wed: 3, Tue: 2",
      "Number of 'n' by row: Bo: 2, Cy: 1, Ana: 0, Di: 0",
    ]),
  );
});

test('a table of figures is no register', () => {
  expect(isGrid(REGISTER.replace(/,y/g, ',1').replace(/,n\b/g, ',0'))).toBe(false);
});

test('rows are named by the month of their date', () => {
  const text = 'dog,due\nRex,2026-06-30\nJuno,2026-05-07\nMax,2026-05-22\nBo,2027-05-01\n';
  expect(rollCall('a.csv', new Map([['a.csv', text]]))).toEqual([
    'due by month: 2026-05: Juno, Max; 2026-06: Rex; 2027-05: Bo',
  ]);
});

test('where another file names only a few of the rows, those are named', () => {
  const stock = ['title', 'Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Oak', 'Yew'].map(
    (name, at) => `${name},${at || 'no'}`,
  );
  const texts = new Map([
    ['stock.csv', stock.join('\n')],
    ['wants.txt', 'Ana: elm\nBo: pine\nCy: yew'],
  ]);
  expect(rollCall('stock.csv', texts)).toEqual(['In both stock.csv and wants.txt are only: Elm, Yew']);
});
