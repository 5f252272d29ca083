import type { Ports } from '../ai/ports';
import { Channel } from '../shared/async';
import { cancelled, errorFrom } from '../shared/errors';
import type { Bridge, RouteName, Routes, Scope } from '../shared/ipc';
import type { ChatChunk } from '../shared/models';

declare global {
  interface Window {
    electron: Bridge;
  }
}

interface Options<Name extends RouteName> {
  signal?: AbortSignal;
  onUpdate?(update: Routes[Name]['update']): void;
}
type Arguments<Name extends RouteName> = undefined extends Routes[Name]['input']
  ? [input?: Routes[Name]['input'], options?: Options<Name>]
  : [input: Routes[Name]['input'], options?: Options<Name>];

const jobs = new Map<string, (update: unknown) => void>();
window.electron.on('update', ({ job, update }) => jobs.get(job)?.(update));

/** Asks the main process. A problem there is thrown here, with its code. */
export async function api<Name extends RouteName>(
  route: Name,
  ...[input, options = {}]: Arguments<Name>
): Promise<Routes[Name]['output']> {
  const { signal, onUpdate } = options;
  const job = crypto.randomUUID();
  const cancel = (): void => window.electron.cancel(job);
  let received = 0;
  let wake: (() => void) | undefined;
  if (signal?.aborted) throw cancelled();
  jobs.set(job, (update) => {
    received++;
    onUpdate?.(update as Routes[Name]['update']);
    wake?.();
  });
  signal?.addEventListener('abort', cancel);
  try {
    const reply = await window.electron.request(route, input as Routes[Name]['input'], job);
    while (received < reply.updates) await new Promise<void>((resolve) => (wake = resolve));
    if (reply.ok) return reply.value;
    throw errorFrom(reply.error);
  } finally {
    jobs.delete(job);
    signal?.removeEventListener('abort', cancel);
  }
}

/** The engine's ports, over IPC. */
export function ipcPorts(scope: Scope = {}): Omit<Ports, 'approve'> {
  return {
    model: {
      describe: (model) => api('models.describe', model),
      chat(request, signal) {
        const chunks = new Channel<ChatChunk>();
        api('models.chat', request, { signal, onUpdate: (chunk) => chunks.push(chunk) }).then(
          () => chunks.close(),
          (error: unknown) => chunks.close(error),
        );
        return chunks;
      },
    },
    tools: {
      toolbox: (options) => api('tools.toolbox', { ...options, ...scope }),
      keep: (attachment) => api('documents.keep', attachment),
      listing: (server) => api('tools.listing', { server, ...scope }),
      openings: (server, paths) => api('tools.openings', { server, paths, ...scope }),
      call: (request, { signal, onProgress }) =>
        api('tools.call', { ...request, ...scope }, { signal, onUpdate: onProgress }),
      excerpt: (request) => api('tools.excerpt', { ...request, ...scope }),
      result: (id) => api('tools.result', { id, ...scope }),
    },
    knowledge: scope.scratch
      ? undefined
      : {
          recall: (search, signal) => api('memory.recall', search, { signal }),
          searchChats: (search, signal) => api('memory.searchChats', search, { signal }),
          remember: (draft) => api('memory.save', draft),
          skills: () => api('skills.list'),
          readSkill: (request) => api('skills.read', request),
        },
    shortcuts: async () => (scope.scratch ? [] : (await api('shortcuts.list')).shortcuts),
    passages: (request, signal) => api('documents.passages', request, { signal }),
    likeness: (request, signal) => api('documents.likeness', request, { signal }),
  };
}
