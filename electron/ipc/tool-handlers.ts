import { shell } from 'electron';
import type { Scope } from '../../src/shared/ipc';
import { projectIn } from '../../src/shared/projects';
import { catalogue } from '../mcp/config/catalogue';
import { attachmentOf, listPrompts, listResources } from '../mcp/offerings';
import type { ScratchFolder } from '../scratch-folder';
import type { Services } from '../services';
import type { Toolset } from '../tools/toolsets';

import type { Group } from './gate';
import { openFile } from './open-file';

export function toolHandlers(
  services: Services,
  scratch: ScratchFolder,
): Group<'tools' | 'scratch' | 'servers' | 'questions'> {
  const { hub, calls, editor, secrets, policies, config, options } = services;
  const target = async ({ scratch: isScratch, projectId }: Scope): Promise<Toolset> =>
    isScratch ? scratch.services() : services.toolsets.of(projectIn(services.settings.get(), projectId)?.folders);
  return {
    'tools.list': async (input) => (await target(input ?? {})).catalog.tools(),
    'tools.toolbox': async (input) => (await target(input)).catalog.toolbox(input),
    'tools.listing': async (input) => (await target(input)).catalog.listing(input.server),
    'tools.openings': async (input) => (await target(input)).openings.of(input.server, input.paths),
    'tools.call': async (input, { signal, update }) =>
      (await target(input)).runner.call(input, { signal, onProgress: update }),
    'tools.excerpt': async (input) => (await target(input)).runner.excerpt(input),
    'tools.result': async (input) => (input.scratch ? await scratch.services() : services).calls.result(input.id),
    'tools.history': async ({ search }) => ({ calls: await calls.search(search), stats: await calls.stats() }),
    'tools.setPolicy': async ({ server, tool, policy, ...scope }) =>
      (await target(scope)).catalog.setToolPolicy(server, tool, policy),
    'scratch.reset': ({ files }) => scratch.reset(files),

    'servers.overview': async (input) => {
      const { hub: own } = await target(input ?? {});
      own.sync();
      return { ...own.overview(), configError: hub.overview().configError };
    },
    'servers.log': ({ id }) => hub.logs.lines(id),
    'servers.paste': ({ text }) => editor.fromPaste(text),
    'servers.sources': async () => ({ catalogue: await catalogue(options.home), imports: editor.fromOtherClients() }),
    'servers.vault': () => secrets.kind(),
    'servers.save': async ({ previousId, ...draft }) => {
      const secretChanged = await editor.save(draft, previousId);
      // A new server must not inherit the approvals of an old one of the same name.
      if (previousId) policies.rename(previousId, draft.id);
      else policies.replaceAll(draft.id, []);
      hub.reload();
      if (secretChanged && previousId && hub.get(draft.id).state.status !== 'starting') hub.get(draft.id).start();
    },
    'servers.remove': async ({ id }) => {
      const entry = hub.all().find((server) => server.id === id)?.entry;
      await editor.remove(id);
      policies.replaceAll(id, []);
      hub.reload();
      await services.bundles.tidy(entry);
    },
    'servers.setEnabled': ({ id, enabled }) => (editor.setEnabled(id, enabled), hub.reload()),
    'servers.setPolicy': async ({ id, policy, ...scope }) => (await target(scope)).catalog.setServerPolicy(id, policy),
    'servers.restart': async ({ id, ...scope }) => (await target(scope)).hub.get(id).start(),
    'servers.provide': async ({ id, values }) => {
      for (const [key, value] of Object.entries(values)) await secrets.set(key, value);
      for (const server of hub.all()) if (server.id === id || server.state.status === 'needs-input') server.start();
    },
    'servers.signIn': ({ id }) => hub.get(id).signIn((url) => shell.openExternal(url)),
    'servers.signOut': async ({ id }) => {
      await hub.get(id).signOut();
      hub.get(id).start();
    },
    'servers.openConfig': async () => {
      config.ensureExists();
      await openFile(config.path);
    },
    'servers.offerings': async () => {
      const [resources, prompts] = await Promise.all([listResources(hub), listPrompts(hub)]);
      const shown = <Item extends { description?: string }>(item: Item): Item => ({
        ...item,
        description: secrets.redact(item.description),
      });
      return { resources: resources.map(shown), prompts: prompts.map(shown) };
    },
    'servers.readResource': async ({ server, uri, name }) => {
      const contents = await hub.get(server).ready().readResource(uri);
      const blocks = contents.map((resource) => ({ type: 'resource' as const, resource }));
      return secrets.redact(attachmentOf(name, blocks));
    },
    'servers.getPrompt': async ({ server, name, values }) =>
      secrets.redact(attachmentOf(name, await hub.get(server).ready().getPrompt(name, values))),
    'questions.list': () => hub.questions.list(),
    'questions.answer': ({ id, answer }) => hub.questions.answer(id, answer),
  };
}
