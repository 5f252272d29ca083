const NEWLINE = 0x0a;
const EDGE_BYTES = 512;

/**
 * Cuts a byte stream into lines in linear time. Of a line over the limit, only its two ends are kept. They hold the id
 * to answer with, which readline and split2 would lose.
 */
export class LineSplitter {
  private chunks: Buffer[] = [];
  private size = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly onLine: (line: string, tooLong: boolean) => void,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.hold(chunk.subarray(start, end));
      this.flush();
    }
    this.hold(chunk.subarray(start));
  }

  flush(): void {
    const line = Buffer.concat(this.chunks).toString('utf8').trimEnd();
    const tooLong = this.size > this.maxBytes;
    this.chunks = [];
    this.size = 0;
    if (line !== '') this.onLine(line, tooLong);
  }

  private hold(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size <= this.maxBytes) return;
    const all = Buffer.concat(this.chunks);
    if (all.length > 2 * EDGE_BYTES)
      this.chunks = [Buffer.concat([all.subarray(0, EDGE_BYTES), all.subarray(-EDGE_BYTES)])];
  }
}
