import type { Attachment } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import type { Role } from '../../shared/profile';
import { FILES_SERVER } from '../../shared/servers';
import { baseName, fold } from '../../shared/text';
import type { FolderEntry, FolderListing, Tool, Toolbox, ToolServer } from '../../shared/tools';
import type { ToolPort } from '../ports';
import { rank } from '../tools/rank';

const isHidden = ({ path }: FolderEntry): boolean => /(^|\/)(\.|~\$)/.test(path);

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The user's folders: what is in them now, and which tool does what with them. */
export class Workspace {
  entries: FolderEntry[] = [];
  /** False when there were too many entries, or the disk was too slow, to list them all. */
  complete = true;
  /** The chat's attachments, by the paths that they have among the entries. */
  readonly attached = new Map<string, Attachment>();
  private byPath = new Map<string, FolderEntry>();

  private constructor(
    readonly server: ToolServer,
    private readonly toolbox: Toolbox,
    private readonly port: ToolPort,
    private readonly attachments: Attachment[],
  ) {}

  /** There is none unless a server with a profile has a folder, or can read the attachments. */
  static async open(toolbox: Toolbox, port: ToolPort, attachments: Attachment[] = []): Promise<Workspace | undefined> {
    const candidates = toolbox.servers.filter(({ profile, folders }) => profile && folders.length > 0);
    const reader = toolbox.servers.find(({ profile }) =>
      Object.values(profile?.tools ?? {}).some(({ role }) => role === 'query'),
    );
    const server =
      candidates.find(({ id }) => id === FILES_SERVER) ??
      candidates[0] ??
      (attachments.length > 0 ? reader : undefined);
    const workspace = server && new Workspace(server, toolbox, port, attachments);
    await workspace?.refresh();
    return workspace;
  }

  async refresh(): Promise<void> {
    const { entries: stored, complete }: FolderListing = await this.port.listing(this.server.id);
    const pathOf = ({ name }: Attachment): string =>
      stored.some(({ path }) => path === name) ? `attached ${name}` : name;
    this.attached.clear();
    for (const attachment of this.attachments) this.attached.set(pathOf(attachment), attachment);
    const entries = [
      ...stored,
      ...[...this.attached].map(([path, { text }]): FolderEntry => ({ path, kind: 'file', size: text.length })),
    ];
    this.entries = entries.filter((entry) => !isHidden(entry));
    this.complete = complete;
    this.byPath = new Map(entries.map((entry) => [entry.path, entry]));
  }

  get files(): FolderEntry[] {
    return this.entries.filter(({ kind }) => kind === 'file');
  }

  get folders(): string[] {
    return this.entries.filter(({ kind }) => kind === 'folder').map(({ path }) => path);
  }

  /** Whether a tool works on these folders. */
  has(tool: Pick<Tool, 'server'>): boolean {
    const server = this.toolbox.servers.find(({ id }) => id === tool.server);
    const isForFiles = Object.values(server?.profile?.tools ?? {}).some(({ paths }) => paths);
    return isForFiles && String(server?.folders) === String(this.server.folders);
  }

  roleOf(tool: Pick<Tool, 'server' | 'name'>): Role | undefined {
    const server = this.toolbox.servers.find(({ id }) => id === tool.server);
    return this.has(tool) ? server?.profile?.tools[tool.name]?.role : undefined;
  }

  /** The tool for the first of these roles that has one. */
  tool(...roles: Role[]): Tool | undefined {
    return roles.flatMap((role) => this.toolbox.tools.filter((tool) => this.roleOf(tool) === role))[0];
  }

  /** A call's arguments with each attached table at the place where the tools can read it. */
  async located(tool: Pick<Tool, 'server' | 'name'>, values: JsonObject): Promise<JsonObject> {
    const profile = this.toolbox.servers.find(({ id }) => id === tool.server)?.profile?.tools[tool.name];
    if (!profile?.cites || this.attached.size === 0) return values;
    const placeOf = async (path: unknown): Promise<unknown> => {
      if (Array.isArray(path)) return Promise.all(path.map(placeOf));
      const name = this.relative(String(path));
      const attachment = this.attached.get(name);
      return attachment ? this.port.keep({ ...attachment, name }) : path;
    };
    const keys = (profile.paths ?? []).filter((key) => key in values);
    return {
      ...values,
      ...Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await placeOf(values[key])]))),
    };
  }

  /** A path as the listing spells it. One outside the folders stays as it is. */
  relative(written: string): string {
    const path = written.replaceAll('\\', '/');
    const { folders } = this.server;
    const folder = folders.find((each) => `${path}/`.startsWith(`${each.replaceAll('\\', '/')}/`));
    const inside = folder ? (folders.length > 1 ? baseName(folder) : '.') + path.slice(folder.length) : path;
    return inside.replace(/^\.(\/|$)|(?<=.)\/+$/g, '');
  }

  entry(written: string): FolderEntry | undefined {
    return this.byPath.get(this.relative(written));
  }

  /** The entry that a path can only mean, when its case, its accents or the folders before it are off. */
  resolve(written: string): FolderEntry | undefined {
    const exact = this.entry(written);
    if (exact || !this.complete) return exact;
    const ending = `/${fold(this.relative(written))}`;
    const found = this.entries.filter(({ path }) => `/${fold(path)}`.endsWith(ending));
    return found.length === 1 ? found[0] : undefined;
  }

  /** The entries whose paths share words with a text, best first. */
  matching(text: string): FolderEntry[] {
    return rank(this.entries, text, ({ path }) => ({ name: baseName(path), about: parentOf(path) }));
  }

  /** The files whose names stand in a text, extension and all. */
  namedIn(text: string): FolderEntry[] {
    const folded = fold(text);
    return this.files.filter(({ path }) => {
      const name = fold(baseName(path));
      const at = name.includes('.') ? folded.indexOf(name) : -1;
      return at >= 0 && !/[\p{L}\p{N}_-]/u.test(folded[at - 1] ?? '');
    });
  }
}
