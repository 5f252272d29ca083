/** What a server's profile adds to a call: plain words for it, and shorter paths. */
import { plainLabel } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import { clip } from '../../shared/text';
import type { Tool, ToolServer } from '../../shared/tools';

export function relativeTo(server: ToolServer | undefined, text: string): string {
  const [folder, ...others] = server?.folders ?? [];
  if (!folder || others.length > 0 || folder.length < 4) return text;
  return text.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, '');
}

export function labelOf(name: string, values: JsonObject, server: ToolServer | undefined): [string, string] {
  const label = server?.profile?.tools[name]?.label;
  const isFilled = label && [...label[0].matchAll(/\{(\w+)\}/g)].every(([, key = '']) => values[key] !== undefined);
  if (!isFilled) return plainLabel(name);
  const shown = (value: unknown): string =>
    value === '.' || value === server?.folders[0] ? 'the folder' : relativeTo(server, [value].flat().join(', '));
  const fill = (text: string): string => text.replace(/\{(\w+)\}/g, (_, key: string) => clip(shown(values[key]), 80));
  return [fill(label[0]), fill(label[1])];
}

export function changesAnything(tool: Tool, values: JsonObject, server: ToolServer | undefined): boolean {
  const dryRun = server?.profile?.tools[tool.name]?.dryRun;
  return tool.effect !== 'reads' && !(dryRun && values[dryRun] === true);
}

/** The folder's own path in every line of a result wastes the window. A file's contents are left exactly as they are. */
export function shortenPaths(text: string, tool: Tool, isError: boolean, server: ToolServer | undefined): string {
  return isError || server?.profile?.tools[tool.name]?.lists === 'paths' ? relativeTo(server, text) : text;
}
