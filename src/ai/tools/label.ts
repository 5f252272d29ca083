/** What a server's profile adds to a call: plain words for it, and shorter paths. */
import { plainLabel, type Label, type ToolPart } from '../../shared/chat';
import { msg, msgIn, placeholdersOf, withCodes, type Msg } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { clip } from '../../shared/text';
import type { Tool, ToolServer } from '../../shared/tools';

export function relativeTo(server: ToolServer | undefined, text: string): string {
  const [folder, ...others] = server?.folders ?? [];
  if (!folder || others.length > 0 || folder.length < 4) return text;
  return text.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, '');
}

export function labelOf(name: string, values: JsonObject, server: ToolServer | undefined): Label {
  const codes = server?.profile?.tools[name]?.label;
  const keys = (codes && placeholdersOf(codes[0])) ?? [];
  if (!codes || keys.some((key) => values[key] === undefined)) return plainLabel(name);
  const shown = (value: unknown): Msg =>
    value === '.' || value === server?.folders[0]
      ? msg('labels.theFolder')
      : clip(relativeTo(server, [value].flat().join(', ')), 80);
  const filled = Object.fromEntries(keys.map((key) => [key, shown(values[key])]));
  return [
    { code: codes[0], values: filled },
    { code: codes[1], values: filled },
  ];
}

/** The row says what the call came to, in place of its usual words. */
export const relabelled = (part: ToolPart, done: Msg): Pick<ToolPart, 'label' | 'coded'> =>
  withCodes<{ label: Label }>({ label: [msgIn(part, 'label')[0], done] });

export function changesAnything(tool: Tool, values: JsonObject, server: ToolServer | undefined): boolean {
  const dryRun = server?.profile?.tools[tool.name]?.dryRun;
  return tool.effect !== 'reads' && !(dryRun && values[dryRun] === true);
}

/** The folder's own path in every line of a result wastes the window. A file's contents are left exactly as they are. */
export function shortenPaths(text: string, tool: Tool, isError: boolean, server: ToolServer | undefined): string {
  return isError || server?.profile?.tools[tool.name]?.lists === 'paths' ? relativeTo(server, text) : text;
}
