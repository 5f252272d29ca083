import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countFor } from './file-selection';
import { FolderView } from './folder-view';
import { planRequestOf } from './plan-request';

const viewOf = (paths, roots) =>
  new FolderView(
    {
      entries: paths.map((path) => ({
        path: path.replace(/\/$/, ''),
        kind: /\/$/.test(path) ? 'folder' : 'file',
        size: 1,
      })),
      complete: true,
    },
    roots,
  );
const PATHS = [
  ...['invoice-1.pdf', 'Invoice2.PDF', 'nómina 1.pdf', 'nómina 2.pdf', 'a.jpg', 'b.png', 'cv.docx', 'expenses.xlsx'],
  ...['notes.txt', 'guests.txt', 'Taxes/', 'Taxes/2023.pdf', 'Taxes/song.mp3'],
];
const view = viewOf(PATHS, ['/home/me/Downloads']);
const moves = (...pairs) => ({ moves: pairs.map(([source, to]) => ({ source, destination: `${to}/${source}` })) });

test.each([
  ['Move all PDFs into Invoices', { pattern: '*.pdf', to: 'Invoices' }],
  ['Could you put the invoices in a new folder called "Old bills", please?', { pattern: '*invoice*', to: 'Old bills' }],
  ['put my photos in the taxes folder', { pattern: '*.{jpg,png}', to: 'Taxes' }],
  ['Move the PDFs in Taxes to Done', { pattern: '*.pdf', folder: 'Taxes', to: 'Done' }],
  ['Move all songs to Music', { pattern: '**/*.mp3', to: 'Music' }],
  ['Move every file with invoice in its name to Bills', { pattern: '*invoice*', to: 'Bills' }],
  ['Move all .txt files to Text', { pattern: '*.txt', to: 'Text' }],
  ['Move *.png to Art', { pattern: '*.png', to: 'Art' }],
  ['Mueve las nominas a la carpeta Trabajo', { pattern: '*nómina*', to: 'Trabajo' }],
  ['Move a.jpg and b.png to Art', moves(['a.jpg', 'Art'], ['b.png', 'Art'])],
  [
    'Put the photos in Art and move the spreadsheets and Word files to Work',
    moves(['a.jpg', 'Art'], ['b.png', 'Art'], ['cv.docx', 'Work'], ['expenses.xlsx', 'Work']),
  ],
  ['Sort these files into folders', { pattern: '*', group_by: 'type' }],
  ['Help me organise this folder by file type. Thanks!', { group_by: 'type' }],
  ['Clean up my Downloads folder', { group_by: 'type' }],
  ['This folder is such a mess. Can you tidy it up?', { group_by: 'type' }],
  ['Sort my photos out by month', { pattern: '*.{jpg,png}', group_by: 'month' }],
  ['Tidy up Downloads', { group_by: 'type' }],
  ['Sort the files in Downloads by extension', { group_by: 'extension' }],
  ['Put everything into folders, one for each type', { pattern: '*', group_by: 'type' }],
  ['I want my PDFs sorted by year', { pattern: '*.pdf', group_by: 'year' }],
  ['Sort Taxes by month', { folder: 'Taxes', group_by: 'month' }],
  ['Ordena mis archivos en carpetas por tipo', { pattern: '*', group_by: 'type' }],
])('%s', (request, values) => {
  expect(planRequestOf(request, view)).toEqual({ change: 'move-many', values });
});

test.each([
  ['Delete notes.txt and the Taxes folder', { paths: ['notes.txt', 'Taxes'] }],
  ['Get rid of the photos', { pattern: '*.{jpg,png}' }],
  ['Move the PDFs to the trash', { pattern: '*.pdf' }],
  ['Delete the files in Taxes', { pattern: '*', folder: 'Taxes' }],
])('%s', (request, values) => {
  expect(planRequestOf(request, view)).toEqual({ change: 'delete', values });
});

test.each([
  'Delete everything in notes.txt',
  'Delete everything in my notes',
  'Remove the names of guests.txt',
  'Remove the invoices from the spreadsheet',
  'Remove the words',
  'Delete the files',
  'Delete those PDFs',
  'Delete the old PDFs',
  'Delete all PDFs except the invoices',
  "Don't delete the PDFs",
  'How do I move all PDFs into Invoices?',
  'Sort the names in guests.txt',
  'Sort the expenses by date',
  'Sort my files by size',
  'Put my files in alphabetical order',
  'Move the PDFs to Bills but not the invoices',
  'Move the PDFs to Bills and email them',
  'Move the PDFs to a new folder',
  'Move the PDFs to notes.txt',
  'Move notes.txt to Taxes',
])('no plan is made of "%s"', (request) => {
  expect(planRequestOf(request, view)).toBeUndefined();
});

test('later in a chat, "those files" are not all files', () => {
  expect(planRequestOf('Move those files to Done', view, true)).toBeUndefined();
});

test('with several chosen folders, one has to be named, and the files stay in it', () => {
  const two = viewOf(['A/', 'B/', 'A/x.pdf', 'B/y.pdf'], ['/A', '/B']);
  expect(
    ['Move the PDFs to Bills', 'Move the PDFs in B to Bills'].map((text) => planRequestOf(text, two)?.values),
  ).toEqual([undefined, { pattern: '*.pdf', folder: 'B', to: 'B/Bills' }]);
});

test('files are counted, and nothing else is', () => {
  const questions = ['How many PDFs do I have?', 'how many files are in Taxes', 'How many guests are there?'];
  expect(questions.map((question) => countFor(question, view))).toEqual([
    'I count 4, and 1 more in subfolders.',
    'I count 2.',
    undefined,
  ]);
});

test('a word that is not understood, among the words for the files, leads to no plan', () => {
  const some = fc.array(fc.constantFrom(...'all the my files PDFs invoices in Taxes and * notes.txt ( ['.split(' ')), {
    maxLength: 4,
  });
  const verb = fc.constantFrom(['Delete', ''], ['Sort', ''], ['Sort', 'by year'], ['Move', 'to Done']);
  const property = fc.property(verb, some, some, ([start, end], before, after) => {
    expect(planRequestOf([start, ...before, 'unpaid', ...after, end].join(' '), view)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
