export interface Cell {
  /** Trimmed, and never empty. */
  text: string;
  /** The file stores it as a number, so a point in it is a decimal point. */
  stored?: boolean;
  /** As the sheet displays it, which may be rounded. */
  shown?: string;
  /** A comment on it. */
  note?: string;
  /** How many columns it is merged across. */
  span?: number;
  /** Its formula adds up or averages other cells of its column. */
  isTotal?: boolean;
}

export interface Row {
  /** The line of a CSV file, or the row of a sheet. */
  line: number;
  cells: (Cell | undefined)[];
  hidden?: boolean;
  /** The columns in which it shares an amount with the row above. */
  merged?: number[];
  /** Its figures are the sums of a group of rows. */
  isTotal?: boolean;
}

/** A CSV file is one sheet without a name. Empty rows are left out. */
export interface Sheet {
  name?: string;
  rows: Row[];
  hidden?: boolean;
  hiddenColumns?: number[];
  /** Lines for its text boxes, pictures and charts. */
  floating?: string[];
}

/** A table whose rows come in batches, as often as they are asked for. */
export interface SheetStream {
  /** Of its sheet. */
  name?: string;
  /** Tells it from the other tables of that sheet. */
  title?: string;
  hidden?: boolean;
  /** The first row is the header and all others are data, so there is no layout to find. */
  bare?: boolean;
  batches(): Iterable<Row[]>;
}

export const filled = (row: Row): Cell[] => row.cells.filter((cell) => cell !== undefined);

export const isYear = (cell?: Cell): boolean => /^(19|20)\d\d$/.test(cell?.text ?? '');
