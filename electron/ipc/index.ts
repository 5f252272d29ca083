import type { LogLine } from '../../src/shared/servers';
import type { ScratchFolder } from '../scratch-folder';
import type { Services } from '../services';
import { chatHandlers } from './chat-handlers';
import { desktopHandlers } from './desktop-handlers';
import { fileHandlers } from './file-handlers';
import type { Gate } from './gate';
import { INPUTS } from './inputs';
import { modelHandlers } from './model-handlers';
import { toolHandlers } from './tool-handlers';

const BATCH_MS = 100;
const MAX_BATCH = 500;

export function openGate(
  gate: Gate,
  services: Services,
  scratch: ScratchFolder,
  openWindow: (chatId: string) => void,
): void {
  const { hub, secrets, turns, settings } = services;
  const { relay } = gate;
  gate.open({
    inputs: INPUTS,
    handlers: {
      ...chatHandlers(services, relay),
      ...modelHandlers(services),
      ...toolHandlers(services, scratch),
      ...fileHandlers(services),
      ...desktopHandlers(services, relay, openWindow),
    },
    redact: (value) => secrets.redact(value),
    gone: (id) => turns.abandon(id),
  });
  settings.changed.on((all) => relay('settings', all));
  turns.changed.on(({ chatId, reply, holder }) => relay('turn', { chatId, reply }, holder));
  hub.changed.on(() => relay('servers', hub.overview()));
  hub.questions.changed.on((questions) => relay('questions', questions));
  // A server that floods its log must not flood the window.
  const lines: LogLine[] = [];
  hub.logs.added.on((line) => {
    if (lines.push(line) === 1) setTimeout(() => relay('log', lines.splice(0)), BATCH_MS);
    if (lines.length > MAX_BATCH) lines.shift();
  });
}
