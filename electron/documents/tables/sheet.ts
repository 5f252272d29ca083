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
