const cellsOf = (line = ''): string[] => line.split('|').map((cell) => cell.trim());

/** A small model loses its place between a row of titles and the one row of values under it, so each value gets its title. */
export function withLabels(text: string): string {
  const lines = text.split('\n');
  const isValues = (line: string | undefined, width: number): boolean =>
    cellsOf(line).length === width && /\d/.test(line ?? '');
  for (let at = 0; at < lines.length; at++) {
    const [titles, values] = [cellsOf(lines[at]), cellsOf(lines[at + 1])];
    const isPair =
      titles.filter(Boolean).length > 2 &&
      !/\d/.test(lines[at]!) &&
      isValues(lines[at + 1], titles.length) &&
      !isValues(lines[at + 2], titles.length);
    if (isPair)
      lines.splice(
        at,
        2,
        titles
          .flatMap((title, column) => (values[column] ? `${title && `${title}: `}${values[column]}` : []))
          .join('\n'),
      );
  }
  return lines.join('\n').replace(/^[| ]+|(?<=\| )(\s*\| )+/gm, '');
}
