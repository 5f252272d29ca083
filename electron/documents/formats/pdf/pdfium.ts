/** PDFium, and the bookkeeping that its C interface needs. */
import { readFileSync } from 'node:fs';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { locked } from '../../limits';
import { readerFile } from '../../reader-files';

type Raw = Record<`FPDF${string}`, (...values: number[]) => number>;

interface Memory {
  HEAPU8: Uint8Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
}

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export class Pdfium {
  /** The same functions without the wrappers, which cost more than the call for a single character. */
  readonly raw: Raw;
  readonly memory: Memory;
  /** Room for the numbers that a call gives back. */
  readonly out: number;

  private constructor(readonly api: WrappedPdfiumModule) {
    api.PDFiumExt_Init();
    this.raw = api.pdfium.wasmExports as unknown as Raw;
    this.memory = api.pdfium as unknown as Memory;
    this.out = this.allocate(64);
  }

  private static loaded?: Promise<Pdfium>;

  static load(): Promise<Pdfium> {
    return (this.loaded ??= init({ wasmBinary: new Uint8Array(readFileSync(readerFile('pdfium.wasm'))).buffer }).then(
      (api) => new Pdfium(api),
    ));
  }

  /** After a trap, nothing is known about the module's memory. */
  static discard(): void {
    this.loaded = undefined;
  }

  allocate(bytes: number): number {
    return this.api.pdfium.wasmExports.malloc(bytes);
  }

  free(pointer: number): void {
    this.api.pdfium.wasmExports.free(pointer);
  }

  /** The float at this index of `out`. */
  float(index: number): number {
    return this.memory.HEAPF32[(this.out >> 2) + index]!;
  }

  /** From a function that fills a buffer with UTF-16, and says how long that has to be. */
  string(read: (buffer: number, length: number) => number): string {
    const length = read(0, 0);
    if (length <= 2) return '';
    const buffer = this.allocate(length);
    read(buffer, length);
    const text = Buffer.from(this.memory.HEAPU8.subarray(buffer, buffer + length - 2)).toString('utf16le');
    this.free(buffer);
    return text;
  }
}

const [WRONG_PASSWORD, UNKNOWN_LOCK] = [4, 5];

/** Opens a file, with its form, for as long as `use` runs. */
export async function withPdf<T>(
  { name, bytes }: { name: string; bytes: Uint8Array },
  use: (pdfium: Pdfium, document: number, form: number) => Promise<T>,
): Promise<T> {
  const pdfium = await Pdfium.load();
  const { api } = pdfium;
  const memory = pdfium.allocate(bytes.length);
  pdfium.memory.HEAPU8.set(bytes, memory);
  try {
    const document = api.FPDF_LoadMemDocument(memory, bytes.length, '');
    if (!document)
      throw [WRONG_PASSWORD, UNKNOWN_LOCK].includes(api.FPDF_GetLastError())
        ? locked(name)
        : new Error('It does not open.');
    const settings = api.PDFiumExt_OpenFormFillInfo();
    const form = api.PDFiumExt_InitFormFillEnvironment(document, settings);
    return await use(pdfium, document, form).finally(() => {
      api.PDFiumExt_ExitFormFillEnvironment(form);
      api.PDFiumExt_CloseFormFillInfo(settings);
      api.FPDF_CloseDocument(document);
    });
  } catch (error) {
    if (error instanceof Error && error.name === 'RuntimeError') Pdfium.discard();
    throw error;
  } finally {
    pdfium.free(memory);
  }
}
