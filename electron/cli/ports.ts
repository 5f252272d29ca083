import type { Ports } from '../../src/ai/ports';
import type { Services } from '../services';

/** The engine's ports, straight onto the services. */
export function directPorts(
  { models, documents, attached, catalog, openings, runner, calls, shortcuts }: Services,
  approve: Ports['approve'],
): Ports {
  return {
    model: models,
    passages: ({ text, query, maxChars }, signal) => documents.select(text, query, maxChars, signal),
    likeness: (request, signal) => documents.likeness(request, signal),
    tools: {
      toolbox: (options) => catalog.toolbox(options),
      keep: async (attachment) => attached.keep(attachment),
      listing: (server) => catalog.listing(server),
      openings: (server, paths) => openings.of(server, paths),
      call: (request, options) => runner.call(request, options),
      excerpt: (request) => runner.excerpt(request),
      result: (callId) => calls.result(callId),
    },
    shortcuts: async () => shortcuts.list().shortcuts,
    approve,
  };
}
