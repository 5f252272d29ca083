/** The passages of one text that best match a question. */
import { markedText, placeName, type Part } from '../../../src/shared/document-parts';
import { cutAt, passagesOf, type Passage } from '../passages';
import { closest, fuse, type Meaning, type VectorStore } from './meaning';
import { queryTermsOf, termsOf } from './terms';

export interface Selected {
  /** In the document's order, each passage under its place. */
  text: string;
  /** Best first. Empty if nothing matched, and the text is then the document's start. */
  passages: Passage[];
}

/** The constants of BM25, as SQLite has them for the folder's index. */
const [K1, B] = [1.2, 0.75];

function startOf(text: string, maxChars: number): string {
  return text.slice(0, cutAt(text, Math.floor(maxChars * 0.8), maxChars)).trimEnd();
}

export class Selection implements VectorStore {
  private readonly passages: Passage[];
  private readonly terms: string[][];
  private embedded = { model: '', vectors: new Map<number, Float32Array>() };

  constructor(private readonly parts: Part[]) {
    this.passages = passagesOf(parts);
    this.terms = this.passages.map(({ text }) => termsOf(text));
  }

  async select(query: string, maxChars: number, meaning: Meaning): Promise<Selected> {
    const wanted = queryTermsOf(query);
    const asked = wanted.length > 0 ? await meaning.vectorFor(query, this) : undefined;
    const byMeaning = asked?.model === this.embedded.model ? closest(asked.vector, this.embedded.vectors) : [];
    const shown = (id: number): string => `[${placeName(this.passages[id]!)}]\n${this.passages[id]!.text}`;
    const ranked = fuse(this.byWords(wanted), byMeaning);
    const [best] = ranked;
    if (best === undefined) return { text: startOf(markedText(this.parts), maxChars), passages: [] };
    if (shown(best).length > maxChars)
      return { text: startOf(shown(best), maxChars), passages: [this.passages[best]!] };

    const chosen = new Set<number>();
    let room = maxChars + 2;
    // A sentence may run on into the next passage, so room that is left goes to the neighbours of the best.
    for (const id of [...ranked, ...ranked.slice(0, 3).flatMap((each) => this.neighbours(each))]) {
      if (chosen.has(id) || shown(id).length + 2 > room) continue;
      room -= shown(id).length + 2;
      chosen.add(id);
    }
    return {
      text: [...chosen]
        .sort((a, b) => a - b)
        .map(shown)
        .join('\n\n'),
      passages: [...chosen].map((id) => this.passages[id]!),
    };
  }

  private neighbours(id: number): number[] {
    const { page, sheet } = this.passages[id]!;
    return [id + 1, id - 1].filter((at) => {
      const other = this.passages[at];
      return other && other.page === page && other.sheet === sheet;
    });
  }

  private byWords(wanted: string[]): number[] {
    const { length: total } = this.terms;
    const usualLength = this.terms.reduce((sum, terms) => sum + terms.length, 0) / total;
    const scores = new Map<number, number>();
    for (const term of wanted) {
      const counts = this.terms.map((terms) => terms.reduce((sum, each) => (each === term ? sum + 1 : sum), 0));
      const holders = counts.filter(Boolean).length;
      const weight = Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
      counts.forEach((count, id) => {
        const damping = K1 * (1 - B + (B * this.terms[id]!.length) / usualLength);
        if (count > 0) scores.set(id, (scores.get(id) ?? 0) + (weight * count * (K1 + 1)) / (count + damping));
      });
    }
    return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([id]) => id);
  }

  size(): number {
    return this.passages.length;
  }

  unembedded(model: string, limit: number): { id: number; text: string }[] {
    if (this.embedded.model !== model) this.embedded = { model, vectors: new Map() };
    const { size } = this.embedded.vectors;
    return this.passages.slice(size, size + limit).map(({ text }, at) => ({ id: size + at, text }));
  }

  saveVectors(model: string, vectors: [number, Float32Array][]): void {
    if (this.embedded.model === model) for (const [id, vector] of vectors) this.embedded.vectors.set(id, vector);
  }
}
