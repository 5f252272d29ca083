import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unsupportedFacts } from './facts';

const FILE = `Booking QZ41TT for Marta Oyelaran, 14 March 2025
Room: 1.250,50
Breakfast,18,2
Call 020 7946 0018 or desk@harbour.example`;

test.each([
  ['The reference is QZ41TT.', []],
  ['The reference is QZ41TX.', ['QZ41TX']],
  ['The room costs 1,250.50 and breakfast 18.', []],
  ['The room costs 1,350.', ['1,350']],
  ['1,250.50 and 18 make 1,268.50.', []],
  ['It is booked for Marta Oyelaran, on a Friday.', []],
  ['Breakfast is served on Sundays too.', []],
  ['It is booked for Marta Lindgren.', ['Marta Lindgren']],
  ['Write to desk@harbour.example, or call 020 7946 0018.', []],
  ['Write to front@harbour.example.', ['front@harbour.example']],
  ['1. Pack\n2. Go\n31. Rest', []],
  ['There are 3 lines, and it costs £7.', ['7']],
  ['Das Zimmer für die Reise kostet laut Rechnung 1.250,50.', []],
  ['予約番号はQZ41TTです。', []],
  ['予約番号はAB99CDです。', ['AB99CD']],
])('%j has these without a source: %j', (answer, facts) => {
  expect(unsupportedFacts(answer, FILE, '')).toEqual(facts);
});

test('a figure that follows from the request and a file stands', () => {
  const request = 'and with 15% on top?';
  expect(unsupportedFacts('18 becomes 20.70.', `${FILE}\n${request}`, request)).toEqual([]);
});

test.each([
  ['You owe £20.00.', 'Covered up to £20,000.', ['20.00']],
  ['You owe £20.', '2025-09-20,Quiz,327', ['20']],
  ['You owe £30.', 'Doors open at 10:30.', ['30']],
  ['You owe £30.', 'Doors open at 7.30pm.', ['30']],
  ['You owe £327.', '2025-09-20,Quiz,327', []],
  ['At 10:30 £5 is due.', 'Doors open at 10:30. Entry is £5.', []],
])('the amount in %j is no piece of a figure in %j', (answer, source, facts) => {
  expect(unsupportedFacts(answer, source, '')).toEqual(facts);
});

test('a text is always its own source', () => {
  const piece = fc.constantFrom(
    '10:30',
    '2025-09-20',
    '12',
    '1,300.5',
    '4.000,10',
    ' ',
    ', ',
    '. ',
    '\n',
    'Ana',
    'for ',
    'K7X9',
    '-',
    '£',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => unsupportedFacts(text, text, '').length === 0),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['It starts at 2:00 PM.', 'We are 15 children.', ['2:00 PM']],
  ['It starts at 7.30pm.', 'Row 7 has 30 seats.', ['7.30pm']],
  ['It starts at 2:15 PM.', 'Beginn 14.15 Uhr', []],
  ['It starts at 9:30.', 'start 9h30', []],
  ['It starts at 4pm.', 'tea at 4', []],
  ['It starts at 9:00, so leave at 8:30.', 'Start 9:00. The drive takes 30 minutes.', []],
])('the time in %j is held against %j as a whole', (answer, source, facts) => {
  expect(unsupportedFacts(answer, source, '')).toEqual(facts);
});

test.each([
  ['For 15 children and 3 adults it is £45.', ['45']],
  ['3 at £15 make £45.', []],
  ['It is £45 (15 × 3).', []],
])('a price follows only from an amount: %j', (answer, facts) => {
  expect(unsupportedFacts(answer, '15 children, 3 adults', '')).toEqual(facts);
});
