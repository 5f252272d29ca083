import { databasePath } from '../system/paths';
import { CallStore } from './call-store';
import { ChatStore } from './chat-store';
import { Database } from './database';
import { MemoryStore } from './memory-store';
import { PolicyStore } from './policy-store';
import { ProjectStore } from './project-store';
import { RoutineStore } from './routine-store';
import { SettingsStore } from './settings-store';
import { TurnRecorder } from './turn-recorder';

export interface Stores {
  settings: SettingsStore;
  chats: ChatStore;
  turns: TurnRecorder;
  calls: CallStore;
  policies: PolicyStore;
  projects: ProjectStore;
  memories: MemoryStore;
  routines: RoutineStore;
  close(): Promise<void>;
}

/** All that is in the database. It loads quickly, and is all that a window needs to open. */
export async function openStores(home: string): Promise<Stores> {
  const database = await Database.open(databasePath(home));
  const chats = new ChatStore(database);
  const turns = new TurnRecorder(chats);
  const calls = new CallStore(database);
  const settings = new SettingsStore(database);
  chats.recover();
  calls.recover();
  return {
    settings,
    projects: new ProjectStore(database, settings),
    memories: new MemoryStore(database),
    routines: new RoutineStore(database),
    chats,
    turns,
    calls,
    policies: new PolicyStore(database),
    async close() {
      turns.abandon();
      await chats.purge({ closing: true });
      database.close();
    },
  };
}
