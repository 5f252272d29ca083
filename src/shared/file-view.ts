/** One page of a file, as the pane beside the chat shows it. */
export type FileView = {
  /** Of pages, sheets or stretches of text, and the one that this is. */
  pages: number;
  page: number;
  sheets?: string[];
} & (
  | {
      kind: 'picture';
      /** A `data:` address. */
      picture: string;
      /** In shares of the picture's width and height. */
      marks: { left: number; top: number; width: number; height: number }[];
      text: string;
    }
  | { kind: 'table'; columns: string[]; rows: string[][]; above: string[]; marked?: number; more: number }
  | { kind: 'text'; lines: string[]; marked?: number }
);
