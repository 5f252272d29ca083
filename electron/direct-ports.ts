import type { Ports } from '../src/ai/ports';
import type { Services } from './services';
import type { Toolset } from './tools/toolsets';

/** The engine's ports, straight onto the services. With `folders`, the tools work on those and not on the chosen ones. */
export function directPorts(services: Services, approve: Ports['approve'], folders?: string[]): Ports {
  const { models, documents, attached, calls, shortcuts, toolsets, recall, memories, skills } = services;
  const tools = (): Promise<Toolset> => toolsets.of(folders);
  return {
    model: models,
    passages: ({ text, query, maxChars }, signal) => documents.select(text, query, maxChars, signal),
    likeness: (request, signal) => documents.likeness(request, signal),
    tools: {
      toolbox: async (options) => (await tools()).catalog.toolbox(options),
      keep: async (attachment) => attached.keep(attachment),
      listing: async (server) => (await tools()).catalog.listing(server),
      openings: async (server, paths) => (await tools()).openings.of(server, paths),
      call: async (request, options) => (await tools()).runner.call(request, options),
      excerpt: (request) => services.runner.excerpt(request),
      result: (callId) => calls.result(callId),
    },
    knowledge: {
      recall: ({ query, projectId }, signal) => recall.memories(query, projectId, signal),
      searchChats: ({ query, projectId, except }, signal) => recall.chats(query, projectId, except, signal),
      remember: async (draft) => memories.save(draft),
      skills: async () => skills.list(),
      readSkill: async ({ name, file }) => skills.read(name, file),
    },
    shortcuts: async () => shortcuts.list().shortcuts,
    approve,
  };
}
