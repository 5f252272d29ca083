export interface ReadOptions {
  /** Of a text file whose encoding is detected wrongly. */
  encoding?: string;
  /** The folder with the user's languages and what has been recognised. Without it, English, and nothing is kept. */
  ocrFolder?: string;
  /** Which scans to recognise: all, only those that were recognised before, or only this page with its pictures. */
  recognise?: 'all' | 'known' | number;
  onProgress?(progress: { page: number; pages: number }): void;
}

/** One file on its way to text. */
export interface Source extends ReadOptions {
  name: string;
  bytes: Buffer;
  maxChars: number;
  /** The text of a file inside this one, or a note on why it has none. */
  inner(name: string, bytes: Uint8Array): Promise<string>;
}
