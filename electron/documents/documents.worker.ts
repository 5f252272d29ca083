/** Everything that parses a document runs here, where it can be stopped. */
import { createHash } from 'node:crypto';
import { parentPort } from 'node:worker_threads';
import { problemOf, type Problem } from '../../src/shared/errors';
import type { FileView } from '../../src/shared/file-view';
import type { Msg } from '../../src/shared/i18n';
import { baseName } from '../../src/shared/text';
import type { Source } from '../../src/shared/tools';
import type { DocumentEdits, Edited } from './editing';
import { readParts } from './formats';
import type { ReadOptions } from './source';
import { MAX_DOCUMENT_CHARS, Unreadable } from './limits';
import { partsOf, type Part } from '../../src/shared/document-parts';
import { passagesOf, type IndexedPassage } from './passages';
import { Recent } from './recent-cache';
import { Meaning } from './search/meaning';
import { Selection, type Selected } from './search/selection';
import { termsOf } from './search/terms';

// The server's stdout carries the protocol, and the command's its answer; some libraries log there.
console.log = console.info = console.warn = console.error = () => undefined;

type Options = Omit<ReadOptions, 'onProgress'>;

const selections = new Recent<Selection>(8);
let meaning: Meaning | undefined;

const digest = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

const jobs = {
  parts: (name: string, bytes: Uint8Array, maxChars: number, options?: Options): Promise<Part[]> =>
    readParts(name, bytes, maxChars, { ...options, onProgress: (progress) => parentPort?.postMessage({ progress }) }),

  async index(name: string, bytes: Uint8Array, options?: Options): Promise<IndexedPassage[]> {
    const fileTerms = termsOf(baseName(name).replace(/\.\w+$/, ''));
    return passagesOf(await jobs.parts(name, bytes, MAX_DOCUMENT_CHARS, options)).map((passage) => ({
      ...passage,
      terms: termsOf(passage.text).join(' '),
      nameTerms: [...fileTerms, ...termsOf(passage.sheet ?? '')].join(' '),
    }));
  },

  async select(_name: string, text: string, query: string, maxChars: number, host?: string): Promise<Selected> {
    if (!meaning || meaning.host !== host) meaning = new Meaning(host);
    const selection = await selections.get(digest(text), () => new Selection(partsOf(text)));
    return selection.select(query, maxChars, meaning);
  },

  mainText: async (name: string, bytes: Uint8Array, encoding?: string): Promise<string> =>
    (await import('./formats/prose/article')).mainTextOf(name, bytes, encoding),

  write: async (name: string, markdown: string): Promise<Uint8Array> =>
    (await import('./writing')).writeDocument(name, markdown),

  edit: async (name: string, bytes: Uint8Array, edits: DocumentEdits): Promise<Edited> =>
    (await import('./editing')).editDocument(name, bytes, edits),

  view: async (name: string, bytes: Uint8Array | string, place: Source, options?: Options): Promise<FileView> =>
    (await import('./view')).viewOf(name, bytes, place, options),

  async embed(_name: string, folder: string, texts: string[]): Promise<number[][]> {
    return (await import('./search/sentence-model')).sentenceVectors(folder, texts);
  },
};

/** Each job's first argument is the file's name, for messages. */
export type Jobs = typeof jobs;
export type Reply = { value: unknown } | { problem: Problem } | { unreadable: [string, Msg, Msg] };

parentPort?.on('message', async ({ job, args }: { job: keyof Jobs; args: unknown[] }) => {
  const reply = await (jobs[job] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (value): Reply => ({ value }),
    (error: unknown): Reply =>
      error instanceof Unreadable
        ? { unreadable: [error.file, error.fault, error.advice] }
        : { problem: problemOf(error) },
  );
  parentPort?.postMessage(reply);
});
