/** Fills a home folder with made-up chats, the same ones each time, through the store's own code. */
import { join } from 'node:path';
import { insertChat } from '../../electron/store/chat-rows';
import { Database } from '../../electron/store/database';
import { MessageTree } from '../../electron/store/message-tree';
import { SearchIndex } from '../../electron/store/search-index';
import type { Message } from '../../src/shared/chat';

/** Queries of each kind. Whatever the size, `rare` is in five messages of each seeding, or in fewer if it is tiny. */
export const QUERIES = {
  common: 'the',
  rare: 'quetzal',
  absent: 'xylophone',
  prefix: 'co',
  chinese: '天气',
  words: 'garden invoice weather',
};

const MODEL = { endpoint: 'ollama', name: 'seeded' };
const MINUTE_MS = 60_000;
const FREQUENT = `the of and to a in is that it for you with on as this be are can from or file if not by will your an
  one more when use which time data about list each then first should value folder code would meeting notes change
  could example because between function server number question project budget recipe garden invoice compare config
  Thursday report summary travel weather café résumé naïve mañana información error message table version install`
  .trim()
  .split(/\s+/);
const SYLLABLES = 'co re in ta mi lo ver pan dis tor al en ro sa ti bur nel gra fi mon de pla su ken'.split(' ');
const FOREIGN = [
  '今天北京的天气很好，我们去公园散步吧。',
  '明日の会議の資料を確認してください。',
  '¿Dónde está la estación?',
];

export class Writer {
  private state = 1;

  random(): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state / 2_147_483_647;
  }

  private between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  /** By Zipf's law, from 50,000 words. */
  private word(): string {
    let rank = Math.floor(50_000 ** this.random()) - 1;
    let word = FREQUENT[rank] ?? '';
    if (word) return word;
    for (; rank > 0; rank = Math.floor(rank / SYLLABLES.length)) word += SYLLABLES[rank % SYLLABLES.length];
    return word;
  }

  private repeat(least: number, most: number, make: () => string, separator: string): string {
    return Array.from({ length: this.between(least, most) }, make).join(separator);
  }

  phrase(least: number, most: number): string {
    return this.repeat(least, most, () => this.word(), ' ').replace(/^./, (first) => first.toUpperCase());
  }

  question(): string {
    return this.random() < 0.05 ? (FOREIGN[this.between(0, FOREIGN.length - 1)] ?? '') : `${this.phrase(4, 20)}?`;
  }

  private block(): string {
    const kind = this.random();
    if (kind < 0.15) return this.repeat(2, 5, () => `- **${this.word()}**: ${this.phrase(3, 8)}`, '\n');
    if (kind < 0.25) {
      const line = (): string => `const ${this.word()}Total = ${this.word()}Of(${this.between(0, 9999)});`;
      return `\`\`\`js\n${this.repeat(2, 6, line, '\n')}\n\`\`\``;
    }
    if (kind < 0.3) {
      const row = (): string => `| ${this.word()} | ${this.between(1, 500)} |`;
      return `| Item | Amount |\n| --- | --- |\n${this.repeat(2, 5, row, '\n')}`;
    }
    return this.repeat(1, 3, () => `${this.phrase(6, 18)}.`, ' ');
  }

  answer(): string {
    return this.repeat(1, 3, () => this.block(), '\n\n');
  }
}

/** Adds to what the home has. Resolves with the new chats' ids, newest first; the newest ends now. */
export async function seedChats(
  home: string,
  { chats, messagesPerChat }: { chats: number; messagesPerChat: number },
): Promise<string[]> {
  const database = await Database.open(join(home, 'wrenchy.db'));
  const index = new SearchIndex(database);
  const tree = new MessageTree(database, index);
  const writer = new Writer();
  const total = chats * messagesPerChat;
  const start = Date.now() - total * MINUTE_MS;
  let written = 0;

  const addMessage = (chatId: string, parentId: string | null, isQuestion: boolean): string => {
    const rare = written % Math.ceil(total / 5) === 0 ? `\n\nA ${QUERIES.rare} flew by.` : '';
    const message: Message = {
      id: crypto.randomUUID(),
      parentId,
      createdAt: start + ++written * MINUTE_MS,
      parts: [{ type: 'text', text: (isQuestion ? writer.question() : writer.answer()) + rare }],
      ...(isQuestion ? { role: 'user', state: 'sent' } : { role: 'assistant', state: 'answered', model: MODEL }),
    };
    tree.add(chatId, message);
    return message.id;
  };
  const addChat = (): string => {
    const [id, title] = [crypto.randomUUID(), writer.phrase(2, 6)];
    const updatedAt = start + (written + messagesPerChat) * MINUTE_MS;
    insertChat(database, { id, title, updatedAt, serversOff: [] });
    let leaf: string | null = null;
    for (let number = 0; number < messagesPerChat; number++) leaf = addMessage(id, leaf, number % 2 === 0);
    database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', leaf, id);
    index.setTitle(id, title, updatedAt);
    return id;
  };
  try {
    database.run('PRAGMA cache_size = -200000');
    return database.transaction(() => Array.from({ length: chats }, addChat).reverse());
  } finally {
    database.close();
  }
}
