/** Checks a bundle's `manifest.json` against the format's own schemas. */
import { MANIFEST_SCHEMAS_LOOSE, type McpbManifestAny } from '@anthropic-ai/mcpb/browser';
import { isObject, parseJson } from '../../../src/shared/json';
import { decodeText } from '../../system/text';
import { leadsOutside, type Archive } from './archive';

export type Manifest = McpbManifestAny;

const MANIFEST = 'manifest.json';
const PLATFORMS: Record<string, string> = { darwin: 'macOS', win32: 'Windows', linux: 'Linux' };

export function manifestOf(archive: Archive, platform: string = process.platform): Manifest {
  const bytes = archive.read(MANIFEST);
  if (!bytes) throw archive.refusal('It has no manifest.json at its top.');
  const raw = parseJson(decodeText(bytes));
  if (!isObject(raw)) throw archive.refusal('Its manifest.json is not valid JSON.');
  const version = String(raw.manifest_version ?? raw.dxt_version);
  const [, schema] = Object.entries(MANIFEST_SCHEMAS_LOOSE).find(([known]) => known === version) ?? [];
  if (!schema) throw archive.refusal(`Its manifest has the version ${version}, and Wrenchy knows 0.1 to 0.4.`);
  // A server that uv runs needs no command of its own.
  if (isObject(raw.server) && raw.server.type === 'uv')
    raw.server.mcp_config ??= { command: 'uv', args: ['run', '--directory', '${__dirname}', raw.server.entry_point] };
  const parsed = schema.safeParse(raw);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw archive.refusal(`Its manifest.json is not valid (${faults.slice(0, 3).join('; ')}).`);
  }
  const manifest = parsed.data as Manifest;
  const { platforms = [] } = manifest.compatibility ?? {};
  if (platforms.length > 0 && !(platforms as string[]).includes(platform))
    throw archive.refusal(`It runs only on ${platforms.map((one) => PLATFORMS[one]).join(', ')}.`);
  const { entry_point: start, type } = manifest.server;
  if (leadsOutside(start)) throw archive.refusal(`It has a path that leads outside itself: ${start}`);
  if (type === 'node' && !archive.has(start)) throw archive.refusal(`It lacks ${start}, which its manifest names.`);
  return manifest;
}
