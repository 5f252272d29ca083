/** Finds the memories and the passages of earlier chats that bear on a message. */
import { textIn } from '../../src/shared/chat';
import { CHAT_PATH } from '../../src/shared/knowledge';
import { mostRelevant, relevanceOf, topOf } from '../../src/shared/relevance';
import type { Source } from '../../src/shared/tools';
import { passagesOf } from '../documents/passages';
import type { DocumentReader } from '../documents/reader';
import { similarity } from '../documents/search/meaning';
import { ifPossible } from '../store/faults';
import type { Stores } from '../store/stores';

const MEMORIES = { most: 6, least: 0.3, chars: 400 };
const PASSAGES = { most: 3, least: 0.45 };
/** How far back a project's chats are searched. */
const REACH = { chats: 200, messages: 100 };
/** Each batch has a time limit of its own. */
const BATCH = 100;

export class Recall {
  constructor(
    private readonly stores: Pick<Stores, 'memories' | 'chats'>,
    private readonly documents: DocumentReader,
  ) {}

  /** Oldest first, so that a later fact overrules an earlier one. */
  async memories(query: string, projectId: string | undefined, signal?: AbortSignal): Promise<string[]> {
    const all = this.stores.memories.holdingIn(projectId);
    const [asked] = (all.length > 0 && (await this.documents.vectors([query], signal))) || [];
    const unknown = asked ? all.filter(({ vector }) => !vector) : [];
    for (let start = 0; start < unknown.length; start += BATCH) {
      const some = unknown.slice(start, start + BATCH);
      const vectors = await this.documents.vectors(
        some.map(({ text }) => text),
        signal,
      );
      some.forEach((memory, at) => (memory.vector = vectors?.[at]));
      ifPossible(() => this.stores.memories.saveVectors(some));
    }
    const texts = all.map(({ text }) => text);
    const scores = relevanceOf(query, texts, asked && all.map(({ vector }) => similarity(asked, vector!)));
    let room = MEMORIES.chars;
    return topOf(scores, MEMORIES.most, MEMORIES.least)
      .filter((at) => (room -= texts[at]!.length) >= 0)
      .sort((a, b) => a - b)
      .map((at) => texts[at]!);
  }

  /** Of the project's chats but one. Outside a project there are none. */
  async chats(query: string, projectId: string | undefined, except?: string, signal?: AbortSignal): Promise<Source[]> {
    const { chats } = this.stores;
    const passages: Source[] = [];
    for (const { id, title } of projectId ? await chats.list(REACH.chats, projectId) : []) {
      for (const { role, parts } of id === except ? [] : await chats.messages(id, REACH.messages)) {
        const speaker = role === 'user' ? 'The user' : 'You';
        for (const { text } of passagesOf([{ text: textIn(parts) }]))
          passages.push({ path: CHAT_PATH + id, file: title, text: `${speaker}: ${text}` });
      }
    }
    return mostRelevant(
      query,
      passages,
      ({ text = '' }) => text,
      PASSAGES,
      (texts) => this.documents.likeness({ query, texts }, signal),
    );
  }
}
