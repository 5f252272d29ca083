/** What the gateway tells about the servers and their tools. */
import { ToolNames } from '../../../src/ai/tools/names';
import type { Tool } from '../../../src/shared/tools';
import type { Services } from '../../services';
import { VERSION } from '../../system/version';

export const ABOUT = { name: 'wrenchy', version: VERSION };

export function needsYes(tool: string): string {
  return `${tool} needs approval, so it was refused. Start wrenchy serve with --yes, or allow the tool in the MCP Manager.`;
}

/** Anyone on this machine may read this, so it has no causes, which can name files and addresses. */
export function health({ hub }: Services): object {
  const servers = hub
    .overview()
    .servers.map(({ id, state, name, version, toolCount }) => ({ id, state: state.status, name, version, toolCount }));
  const isWell = servers.every(({ state }) => state === 'ready' || state === 'off');
  return { status: isWell ? 'ok' : 'degraded', ...ABOUT, servers, timestamp: new Date().toISOString() };
}

/** Names count tools that are off, so that switching one off doesn't rename another. */
export function toolsOf({ catalog }: Services): { usable: Tool[]; names: ToolNames } {
  const all = catalog.tools();
  return { usable: all.filter(({ policy }) => policy !== 'off'), names: new ToolNames(all) };
}

export function describeTool({ catalog }: Services, tool: Tool, names: ToolNames): object {
  const { server, description, inputSchema, policy } = tool;
  const { outputSchema } = catalog.definition(server, tool.name);
  return { name: names.of(tool), server, description, inputSchema, outputSchema, policy };
}
