/** Checks a bundle's `manifest.json` against the format's own schemas. */
import { MANIFEST_SCHEMAS_LOOSE, type McpbManifestAny } from '@anthropic-ai/mcpb/browser';
import { msg } from '../../../src/shared/i18n';
import { isObject, parseJson } from '../../../src/shared/json';
import { decodeText } from '../../system/text';
import { leadsOutside, type Archive } from './archive';

export type Manifest = McpbManifestAny;

const MANIFEST = 'manifest.json';
const PLATFORMS: Record<string, string> = { darwin: 'macOS', win32: 'Windows', linux: 'Linux' };

export function manifestOf(archive: Archive, platform: string = process.platform): Manifest {
  const bytes = archive.read(MANIFEST);
  if (!bytes) throw archive.refusal(msg('bundles.noManifestJsonTop'));
  const raw = parseJson(decodeText(bytes));
  if (!isObject(raw)) throw archive.refusal(msg('bundles.manifestNotJson'));
  const version = String(raw.manifest_version ?? raw.dxt_version);
  const [, schema] = Object.entries(MANIFEST_SCHEMAS_LOOSE).find(([known]) => known === version) ?? [];
  if (!schema) throw archive.refusal(msg('bundles.manifestVersionWrenchy', { version }));
  // A server that uv runs needs no command of its own.
  if (isObject(raw.server) && raw.server.type === 'uv')
    raw.server.mcp_config ??= { command: 'uv', args: ['run', '--directory', '${__dirname}', raw.server.entry_point] };
  const parsed = schema.safeParse(raw);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw archive.refusal(msg('bundles.manifestInvalid', { faults: faults.slice(0, 3).join('; ') }));
  }
  const manifest = parsed.data as Manifest;
  const { platforms = [] } = manifest.compatibility ?? {};
  if (platforms.length > 0 && !(platforms as string[]).includes(platform))
    throw archive.refusal(msg('bundles.runsOnly', { platforms: platforms.map((one) => PLATFORMS[one]).join(', ') }));
  const { entry_point: start, type } = manifest.server;
  if (leadsOutside(start)) throw archive.refusal(msg('bundles.pathLeadsOutside', { name: start }));
  if (type === 'node' && !archive.has(start)) throw archive.refusal(msg('bundles.lacksManifestNames', { start }));
  return manifest;
}
