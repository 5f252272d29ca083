/** Every phrase that takes one choice from each list in turn. An empty choice leaves that part out. */
export function combine(...lists: string[][]): string[] {
  return lists.reduce((starts, list) => starts.flatMap((start) => list.map((next) => `${start} ${next}`.trim())), ['']);
}
