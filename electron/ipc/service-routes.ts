import type { LogLine } from '../../src/shared/servers';
import type { Scheduler } from '../routines/scheduler';
import type { ScratchFolder } from '../scratch-folder';
import type { Services } from '../services';

import { assistantHandlers } from './assistant-handlers';
import { desktopHandlers } from './desktop-handlers';
import { extensionHandlers } from './extension-handlers';
import { fileHandlers } from './file-handlers';
import type { Handlers, Relay } from './gate';
import type { StoreRoutes } from './store-routes';
import { modelHandlers } from './model-handlers';
import { toolHandlers } from './tool-handlers';

const BATCH_MS = 100;
const MAX_BATCH = 500;

/** Answers what needs more than the database, and tells the windows what the servers do. */
export function serviceRoutes(
  services: Services,
  scratch: ScratchFolder,
  scheduler: Scheduler,
  relay: Relay,
  openWindow: (chatId: string) => void,
): Omit<Handlers, keyof StoreRoutes> {
  const { hub } = services;
  services.toolsets.changed.on(() => relay('servers', hub.overview()));
  hub.questions.changed.on((questions) => relay('questions', questions));
  // A server that floods its log must not flood the window.
  const lines: LogLine[] = [];
  hub.logs.added.on((line) => {
    if (lines.push(line) === 1) setTimeout(() => relay('log', lines.splice(0)), BATCH_MS);
    if (lines.length > MAX_BATCH) lines.shift();
  });
  return {
    ...modelHandlers(services),
    ...toolHandlers(services, scratch),
    ...extensionHandlers(services),
    ...assistantHandlers(services, scheduler, relay, openWindow),
    ...fileHandlers(services),
    ...desktopHandlers(services, relay, openWindow),
  };
}
