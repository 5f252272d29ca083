import type { LogLine } from '../../src/shared/servers';
import type { ScratchFolder } from '../scratch-folder';
import type { Services } from '../services';
import { chatHandlers } from './chat-handlers';
import { desktopHandlers } from './desktop-handlers';
import { Gate } from './gate';
import { toolHandlers } from './tool-handlers';

const BATCH_MS = 100;
const MAX_BATCH = 500;

export function openGate(services: Services, scratch: ScratchFolder): Gate {
  const { hub, secrets } = services;
  const gate = new Gate(
    { ...chatHandlers(services), ...toolHandlers(services, scratch), ...desktopHandlers(services) },
    (value) => secrets.redact(value),
  );
  hub.changed.on(() => gate.broadcast('servers', hub.overview()));
  hub.questions.changed.on((questions) => gate.broadcast('questions', questions));
  // A server that floods its log must not flood the window.
  const lines: LogLine[] = [];
  hub.logs.added.on((line) => {
    if (lines.push(line) === 1) setTimeout(() => gate.broadcast('log', lines.splice(0)), BATCH_MS);
    if (lines.length > MAX_BATCH) lines.shift();
  });
  return gate;
}
