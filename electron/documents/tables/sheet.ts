export interface Cell {
  /** Trimmed, and never empty. */
  text: string;
  /** The file stores it as a number, so a point in it is a decimal point. */
  stored?: boolean;
  /** Its formula adds up or averages the cells above it. */
  sumsAbove?: boolean;
}

export interface Row {
  /** The line of a CSV file, or the row of a sheet. */
  line: number;
  cells: (Cell | undefined)[];
}

/** A CSV file is one sheet without a name. Empty rows are left out. */
export interface Sheet {
  name?: string;
  rows: Row[];
}

/** A sheet whose rows come in batches, as often as they are asked for. */
export interface SheetStream {
  name?: string;
  /** The first row is the header and all others are data, so there is no layout to find. */
  bare?: boolean;
  batches(): Iterable<Row[]>;
}

export const filled = (row: Row): Cell[] => row.cells.filter((cell) => cell !== undefined);
