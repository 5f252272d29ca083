import { setTimeout as delay } from 'node:timers/promises';
import { isAbsolute } from 'node:path';
import { WrenchyError } from '../../src/shared/errors';
import { msg, msgIn, withCodes } from '../../src/shared/i18n';
import { describeState } from '../../src/shared/servers';
import {
  textOf,
  type FolderListing,
  type Policy,
  type Tool,
  type Toolbox,
  type ToolServer,
} from '../../src/shared/tools';
import { WEB_SERVER } from '../../src/shared/web';
import type { Hub } from '../mcp/hub';
import type { ListedTool } from '../mcp/listing';
import type { Supervisor } from '../mcp/supervisor';
import type { PolicyStore } from '../store/policy-store';
import type { SettingsStore } from '../store/settings-store';
import { isFolder } from '../system/files';
import { listFolders } from '../folders/paths';
import { definitionHash, isTrustedReadOnly, policyOf, serverRules } from './policy';
import { PrivateFiles } from './private-files';
import { profileFor, withOwnTools } from './profiles';

/** A turn that is sent just after launch gives the servers a moment. Slower ones join a later turn. */
const WAIT_MS = { bundled: 10_000, others: 2000 };

function effectOf({ annotations: { readOnlyHint, destructiveHint } }: ListedTool): Tool['effect'] {
  if (readOnlyHint === true) return 'reads';
  if (destructiveHint === true) return 'destroys';
  return readOnlyHint === false ? 'changes' : undefined;
}

/** Which tools there are, and under which policy. */
export class Catalog {
  constructor(
    private readonly hub: Hub,
    private readonly policies: PolicyStore,
    private readonly settings: SettingsStore,
  ) {}

  private ready(): Supervisor[] {
    return this.hub.all().filter(({ state }) => state.status === 'ready');
  }

  private definitionsOf(server: Supervisor): ListedTool[] {
    return withOwnTools(server.ready(), server.bundled);
  }

  policy(server: Supervisor, tool: ListedTool, rules = this.policies.rules(server.id)): Policy {
    // Switching off a tool also switches off the one that does the same to many files.
    const known = profileFor(server.ready().info.name)?.tools;
    const isBarred = rules.some((rule) => rule.policy === 'off' && known?.[rule.tool]?.batch?.tool === tool.name);
    return isBarred && !rules.some((rule) => rule.tool === tool.name) ? 'off' : policyOf(server.entry, tool, rules);
  }

  private toolsOf(server: Supervisor): Tool[] {
    const rules = this.policies.rules(server.id);
    return this.definitionsOf(server).map((tool) => ({
      server: server.id,
      name: tool.name,
      description: tool.description,
      inputSchema: tool.inputSchema,
      effect: effectOf(tool),
      readOnly: isTrustedReadOnly(server.entry, tool),
      policy: this.policy(server, tool, rules),
      ...(tool.app && { app: tool.app }),
      ...(tool.onlyFor === 'app' && { isForApps: true }),
    }));
  }

  tools(): Tool[] {
    return this.ready().flatMap((server) => this.toolsOf(server));
  }

  /** Only a server with a profile is asked for its folders. Those inside a container are of no use here. */
  async foldersOf(server: Supervisor): Promise<string[]> {
    if (server.bundled && 'args' in server.entry) return server.entry.args.slice(1);
    const name = profileFor(server.ready().info.name)?.foldersTool;
    if (!name) return [];
    const result = await server.call(name, {}, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    const lines = result ? textOf(result).split('\n') : [];
    return lines.map((line) => line.trim()).filter((line) => isAbsolute(line) && isFolder(line));
  }

  async toolbox({ forAttachments = false } = {}): Promise<Toolbox> {
    this.hub.hasAttachments ||= forAttachments;
    this.hub.sync();
    const upTo = (ms: number, settled: Promise<void>): Promise<void> =>
      Promise.race([settled, delay(ms, undefined, { ref: false })]);
    await Promise.all([
      upTo(
        WAIT_MS.bundled,
        this.hub.settled((server) => server.bundled),
      ),
      upTo(WAIT_MS.others, this.hub.settled()),
    ]);
    const ready = this.ready().filter(
      (server) =>
        forAttachments ||
        !server.bundled ||
        server.ready().info.name === WEB_SERVER ||
        ('args' in server.entry && server.entry.args.length > 1),
    );
    const tools = ready
      .flatMap((server) => this.toolsOf(server))
      .filter((tool) => tool.policy !== 'off' && !tool.isForApps);
    const servers = ready.map(async (server): Promise<ToolServer> => {
      const { info } = server.ready();
      return { id: server.id, ...info, profile: profileFor(info.name), folders: await this.foldersOf(server) };
    });
    const { servers: views, missingFolders } = this.hub.overview();
    const unavailable = views.flatMap(({ id, state }) =>
      state.status === 'ready' || state.status === 'off'
        ? []
        : [
            {
              server: id,
              ...withCodes({
                cause:
                  'cause' in state ? msgIn(state, 'cause') : msg('labels.sentence', { label: describeState(state) }),
              }),
            },
          ],
    );
    return { servers: await Promise.all(servers), tools, unavailable, missingFolders };
  }

  async listing(serverId: string): Promise<FolderListing> {
    return listFolders(await this.foldersOf(this.hub.get(serverId)), { open: this.settings.get().privateAllowed });
  }

  privateFiles(folders: string[]): PrivateFiles {
    return new PrivateFiles(folders, this.settings.get().privateAllowed);
  }

  allowPrivateFiles(folders: string[]): void {
    this.settings.update({ privateAllowed: [...new Set([...this.settings.get().privateAllowed, ...folders])] });
  }

  definition(serverId: string, name: string): ListedTool {
    const tools = this.definitionsOf(this.hub.get(serverId));
    const tool = tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    throw new WrenchyError(
      'unknown-tool',
      msg('tools.hasNoTool', { serverId, name, tools: tools.map((other) => other.name).join(', ') }),
    );
  }

  setToolPolicy(serverId: string, tool: string, policy: Policy): void {
    this.policies.set(serverId, { tool, policy, definitionHash: definitionHash(this.definition(serverId, tool)) });
    this.hub.changed.emit();
  }

  setServerPolicy(serverId: string, policy: Policy | 'default'): void {
    this.policies.replaceAll(serverId, serverRules(this.definitionsOf(this.hub.get(serverId)), policy));
    this.hub.changed.emit();
  }
}
