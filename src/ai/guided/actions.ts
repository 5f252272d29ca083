import type { ProfileAction } from '../../shared/profile';
import type { Tool, ToolServer } from '../../shared/tools';
import { effectOf } from '../tools/effect';
import type { Turn } from '../turn';

/** The verb for using no tool. Small models take a word like "answer" for every question. */
export const CHAT = 'chat';

export interface FileAction extends Omit<ProfileAction, 'tool'> {
  tool?: Tool;
  changes: boolean;
}

/** The first server whose profile has actions, with those of them whose tools are on. */
export function fileActionsOf(turn: Turn): { server: ToolServer; actions: FileAction[] } | undefined {
  const server = turn.toolbox.servers.find(({ profile, folders }) => profile?.actions.length && folders.length > 0);
  const actions = (server?.profile?.actions ?? []).map((action): FileAction => {
    const tool = turn.toolbox.tools.find(({ server: id, name }) => id === server?.id && name === action.tool);
    if (tool || !action.tool) return { ...action, tool, changes: !tool || effectOf(tool) !== 'reads' };
    return {
      ...action,
      tool,
      changes: !action.loads && action.report !== undefined,
      report: `That needs the tool \`${action.tool}\`, which is switched off.`,
    };
  });
  return server && actions.some((action) => action.loads && action.tool) ? { server, actions } : undefined;
}

export type DocumentTools = Partial<Record<'read' | 'search' | 'table', Tool>>;

/** The tools for documents, if they work on the same folders as the actions do. */
export function documentToolsOf({ toolbox }: Turn, files: ToolServer | undefined): DocumentTools {
  const server = toolbox.servers.find(
    ({ profile, folders }) => profile?.documents && String(folders) === String(files?.folders),
  );
  const named = Object.entries(server?.profile?.documents ?? {}).map(([use, name]) => [
    use,
    toolbox.tools.find((tool) => tool.server === server?.id && tool.name === name),
  ]);
  return Object.fromEntries(named) as DocumentTools;
}

export function slotsOf(action: FileAction, ...kinds: string[]): string[] {
  return Object.keys(action.slots).filter((slot) => kinds.includes(action.slots[slot] ?? ''));
}

export const TEXT_KINDS = ['content', 'addition', 'passage', 'replacement'];

/** Fills `{slot}` and `{quoted slot}` in one pass, so that braces in a value stay text. */
export function fill(template: string, values: Record<string, string | undefined>): string {
  return template.replace(/\{(quoted )?(\w+)\}/g, (_, quoted: string | undefined, slot: string) => {
    const value = values[slot] ?? '';
    if (!quoted) return value;
    const fence = '`'.repeat((value.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    return `${fence}\n${value.replace(/^\n+|\s+$/g, '')}\n${fence}`;
  });
}
