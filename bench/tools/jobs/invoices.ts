/** Invoices in three layouts, each with other names, dates and amounts beside the wanted ones. */
import { drawnPdf, linesAt, type Placed } from '../../../tests/support/pages';

export interface Invoice {
  file: string;
  supplier: string;
  date: string;
  total: number;
}

const FIRMS = [
  'Alder Print',
  'Kestrel Couriers',
  'Northgate Supplies',
  'Fen Valley Energy',
  'Marlow Glazing',
  'Tidewater Cleaning',
  'Oakum Stationers',
];
const ITEMS = ['Delivery', 'Labour', 'Materials', 'Monthly service', 'Call-out'];
const CUSTOMER = ['Harbour Arts Centre', '4 Quay Street', 'Exeter EX2 4AP'];
const DAY_MS = 86_400_000;

const money = (cents: number, locale = 'en'): string =>
  (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
const grid = (rows: string[][], y: number, xs: number[]): Placed[] =>
  rows.flatMap((row, line) => row.flatMap((text, at): Placed[] => (text ? [[text, xs[at]!, y - line * 18]] : [])));

export async function invoiceOf(number: number): Promise<[Invoice, Buffer]> {
  const supplier = `${FIRMS[number % FIRMS.length]} Ltd`;
  const issued = new Date(Date.UTC(2026, number % 12, 13 + ((number * 5) % 15)));
  const due = new Date(issued.getTime() + 30 * DAY_MS);
  const items = [0, 1, 2].map((at) => ({
    name: ITEMS[(number + at) % ITEMS.length]!,
    cents: 1500 + (((number + 3) * (at + 7) * 1975) % 90_000),
  }));
  const net = items.reduce((sum, { cents }) => sum + cents, 0);
  const tax = Math.round(net / 5);
  const long = (date: Date): string => date.toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  const short = (date: Date, locale: string): string =>
    date.toLocaleDateString(locale, { timeZone: 'UTC', day: '2-digit', month: '2-digit', year: 'numeric' });
  const layouts: Placed[][] = [
    [
      [supplier, 60, 780, 18],
      ...grid(
        [
          ['Invoice no.', `A-${1000 + number}`],
          ['Invoice date', long(issued)],
          ['Due date', long(due)],
        ],
        730,
        [360, 440],
      ),
      ...linesAt(['Bill to:', ...CUSTOMER], 60, 730),
      ...grid(
        [
          ['Item', 'Amount'],
          ...items.map(({ name, cents }) => [name, `£${money(cents)}`]),
          ['Subtotal', `£${money(net)}`],
          ['VAT 20%', `£${money(tax)}`],
          ['Total due', `£${money(net + tax)}`],
        ],
        620,
        [60, 440],
      ),
    ],
    [
      ['TAX INVOICE', 60, 780, 20],
      ...linesAt(CUSTOMER, 60, 740),
      ...grid(
        [
          ['Reference', 'Ordered', 'Issued', 'Please pay'],
          [
            `${77_000 + number}`,
            short(new Date(issued.getTime() - 6 * DAY_MS), 'en-GB'),
            short(issued, 'en-GB'),
            `GBP ${money(net + tax)}`,
          ],
        ],
        660,
        [60, 180, 300, 420],
      ),
      ...grid(
        [
          ['Description', 'Net'],
          ...items.map(({ name, cents }) => [name, money(cents)]),
          ['Total net', money(net)],
          ['Tax', money(tax)],
        ],
        590,
        [60, 420],
      ),
      ...linesAt([`Pay by ${short(due, 'en-GB')} to ${supplier}, sort code 20-45-11, account 55012${number}.`], 60, 80),
    ],
    [
      ...linesAt([`${supplier} · Hafenweg 3 · 20457 Hamburg`, '', ...CUSTOMER]),
      ...linesAt([`Rechnung Nr. 2026-${number}`, `Hamburg, ${short(issued, 'de')}`], 60, 660),
      ...grid(
        [
          ...items.map(({ name, cents }) => [name, `${money(cents, 'de')} €`]),
          ['Nettobetrag', `${money(net, 'de')} €`],
          ['Umsatzsteuer', `${money(tax, 'de')} €`],
          ['Rechnungsbetrag', `${money(net + tax, 'de')} €`],
        ],
        600,
        [60, 420],
      ),
      ...linesAt([`Zahlbar bis ${short(due, 'de')}.`], 60, 460),
    ],
  ];
  const file = `Invoices/scan_${String(number + 1).padStart(3, '0')}.pdf`;
  return [
    { file, supplier, date: issued.toISOString().slice(0, 10), total: (net + tax) / 100 },
    await drawnPdf([layouts[number % layouts.length]!]),
  ];
}
