/** A report of 60 pages, with ten closures planted evenly among sentences on other matters. */
import { pdfOf } from '../../../tests/support/documents';

export const CLOSURES: [sentence: string, mark: RegExp][] = [
  ['The Linden Road pool will be closed for all of February while its tiles are replaced.', /Linden/],
  ['From June, the doors of the Weir Lane library stay shut until its roof is mended.', /Weir Lane/],
  ['The council has decided to shut the Ashcombe tip for good at the end of March.', /Ashcombe/],
  ['No one will be able to use the Copper Hill footbridge between May and August.', /Copper Hill/],
  ['Trading at the Corn Hall market is suspended for six weeks from Easter.', /Corn Hall/],
  ['The Marram Point car park closes on 1 October and will not reopen.', /Marram/],
  ['Rewiring means that the Tanner Street museum takes no visitors this winter.', /Tanner/],
  ['The Bellfield playground is to be fenced off for two months in the autumn.', /Bellfield/],
  ['The Osier Way clinic will cease to operate in November.', /Osier/],
  ['The Drover Green toilets are to be locked until further notice.', /Drover/],
];

const PLACES = [
  'town hall',
  'leisure centre',
  'bus station',
  'allotment site',
  'harbour office',
  'youth club',
  'cemetery',
  'theatre',
  'nursery',
  'tourist office',
  'sports ground',
];
const FILLERS = [
  (place: string, n: number): string =>
    `Visits to the ${place} rose by ${n % 17} per cent over the year, mostly at weekends.`,
  (place: string, n: number): string =>
    `The ${place} spent ${(n * 137).toLocaleString('en')} pounds on heating, which is a little less than was planned.`,
  (place: string): string => `A survey found that most people who use the ${place} arrive on foot or by bicycle.`,
  (place: string): string => `The ${place} stays open as usual while its windows are painted.`,
  (place: string, n: number): string =>
    `Staff at the ${place} answered ${n + 40} written enquiries, nearly all within a week.`,
  (place: string): string => `The committee thanked the volunteers who look after the garden of the ${place}.`,
  (place: string, n: number): string =>
    `Since the ${place} changed its supplier, it has recycled ${(n % 30) + 50} per cent of its waste.`,
  (place: string): string =>
    `Members worked closely with the ${place} on a new booking system, which will be reviewed next year.`,
  (place: string): string => `An inspection of the ${place} found the building to be in good order.`,
];

export function reportPdf(): Buffer {
  const pages = Array.from({ length: 60 }, (_, page) => {
    const sentences = Array.from({ length: 10 }, (__, at) =>
      FILLERS[(page * 4 + at * 2) % FILLERS.length]!(PLACES[(page + at * 3) % PLACES.length]!, page * 10 + at),
    );
    return (page % 6 === 2 ? sentences.toSpliced(page % 9, 0, CLOSURES[Math.floor(page / 6)]![0]) : sentences).join(
      ' ',
    );
  });
  return pdfOf(pages);
}
