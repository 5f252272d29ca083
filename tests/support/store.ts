import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { CallStore } from '../../electron/store/call-store';
import { ChatStore } from '../../electron/store/chat-store';
import { Database } from '../../electron/store/database';
import { TurnRecorder } from '../../electron/store/turn-recorder';
import { textIn } from '../../src/shared/chat';
import { BUILD, tempFolder } from './world';

export const DONE = { type: 'done', reason: 'answered', text: '' };
export const texts = (messages) => messages.map(({ parts }) => textIn(parts));
export const turn = (text, chatId, more) => ({
  chatId,
  parts: text ? [{ type: 'text', text }] : [],
  model: { endpoint: 'ollama', name: 'm' },
  serversOff: [],
  ...more,
});

/** The stores alone, started and closed as the services do it. */
export async function openStore(home = tempFolder()) {
  const databasePath = join(home, 'wrenchy.db');
  const database = await Database.open(databasePath);
  const chats = new ChatStore(database);
  const turns = new TurnRecorder(chats);
  const calls = new CallStore(database);
  chats.recover();
  calls.recover();
  let isOpen = true;
  const close = () => {
    if (!isOpen) return;
    isOpen = false;
    turns.abandon();
    database.close();
  };
  onTestFinished(close);
  /** A whole turn. */
  async function say(question, answer, chatId, more) {
    const start = await turns.begin(turn(question, chatId, more));
    turns.record(start.reply.id, [{ type: 'text', text: answer }, DONE]);
    return { ...start, id: start.chat.id };
  }
  const shown = async (id) => texts(await chats.messages(id, 999));
  return { home, place: { build: BUILD, databasePath }, database, chats, turns, calls, close, say, shown };
}
