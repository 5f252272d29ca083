import type { Tool, ToolServer } from '../../shared/tools';
import { looseName } from '../calls/repair';
import type { Vocabulary } from '../calls/reply-parser';

/** What the model calls each tool, and which tool it means by a name. */
export class ToolNames implements Vocabulary {
  private readonly shown = new Map<Tool, string>();
  private readonly byLooseName: Map<string, Tool[]>;

  constructor(
    private readonly tools: Tool[],
    private readonly servers: Pick<ToolServer, 'id' | 'name'>[] = [],
  ) {
    const group = (key: (tool: Tool) => string, into = new Map<string, Tool[]>()): Map<string, Tool[]> =>
      tools.reduce((groups, tool) => groups.set(key(tool), [...(groups.get(key(tool)) ?? []), tool]), into);
    const byName = group((tool) => tool.name);
    const taken = new Set(byName.keys());
    for (const tool of tools) {
      let name = tool.name;
      if (byName.get(name)?.length !== 1) {
        for (name = `${tool.server.replace(/[^\w-]/g, '_')}__${tool.name}`; taken.has(name);) name = `_${name}`;
      }
      taken.add(name);
      this.shown.set(tool, name);
    }
    this.byLooseName = group((tool) => looseName(tool.name));
  }

  get names(): string[] {
    return [...this.shown.values()];
  }

  /** The bare name, with its server in front only when another server has the same one. */
  of(tool: Pick<Tool, 'server' | 'name'>): string {
    const known = this.shown.has(tool as Tool)
      ? (tool as Tool)
      : this.tools.find(({ server, name }) => server === tool.server && name === tool.name);
    return (known && this.shown.get(known)) ?? tool.name;
  }

  knows(name: string): boolean {
    return this.matches(name).length > 0;
  }

  private isOn(tool: Tool, server: string): boolean {
    const reported = this.servers.find(({ id }) => id === tool.server)?.name ?? '';
    return [tool.server, reported].some((name) => name !== '' && looseName(name) === looseName(server));
  }

  /** Case, separators and a prefix are forgiven. Similarity is not: a near miss could be another tool. */
  matches(written: string, server?: string): Tool[] {
    const name = written.trim().replace(/^(functions?|tools?|default_api)[.:]|^mcp__/i, '');
    const exact = this.tools.find((tool) => [written, name].includes(this.shown.get(tool) ?? ''));
    let found = exact ? [exact] : (this.byLooseName.get(looseName(name)) ?? []);
    if (found.length === 0) {
      found = this.tools.filter((tool) => {
        const [whole, bare] = [looseName(name), looseName(tool.name)];
        return whole.endsWith(bare) && this.isOn(tool, whole.slice(0, -bare.length));
      });
    }
    // A prefix that is no server's name is harmless where the rest is one tool's.
    if (found.length === 0) found = this.byLooseName.get(looseName(name.split(/__|[./:]/).at(-1) ?? '')) ?? [];
    const byId = found.filter((tool) => tool.server === server);
    const onServer = byId.length > 0 ? byId : found.filter((tool) => server !== undefined && this.isOn(tool, server));
    return onServer.length > 0 ? onServer : found;
  }
}
