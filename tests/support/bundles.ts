import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';

export const MANIFEST = {
  manifest_version: '0.3',
  name: 'field-notes',
  display_name: 'Field Notes',
  version: '1.0.0',
  description: 'Keeps notes from the field.',
  author: { name: 'Example Ltd' },
  server: {
    type: 'node',
    entry_point: 'server/index.mjs',
    mcp_config: {
      command: 'node',
      args: ['${__dirname}/server/index.mjs', '${user_config.folders}'],
      env: { PASS: '${user_config.phrase}', LIMIT: '${user_config.limit}', REGION: '${user_config.region}' },
    },
  },
  tools: [{ name: 'echo' }, { name: 'note' }],
  user_config: {
    phrase: {
      type: 'string',
      title: 'Access phrase',
      description: 'From your account page.',
      sensitive: true,
      required: true,
    },
    folders: {
      type: 'directory',
      title: 'Folders',
      description: 'Where it looks.',
      multiple: true,
      default: ['${HOME}/Notes'],
    },
    limit: { type: 'number', title: 'Limit', description: 'The most notes.', default: 5, min: 1, max: 9 },
    region: { type: 'string', title: 'Region', description: 'Optional.' },
    quiet: { type: 'boolean', title: 'Quiet', description: 'Says less.' },
  },
};

/** The misbehaving server as an .mcpb file. A file that is undefined is left out. */
export function bundleOf(manifest = {}, files = {}) {
  const all = {
    'manifest.json': JSON.stringify({ ...MANIFEST, ...manifest }),
    'server/index.mjs': readFileSync(join(import.meta.dirname, 'test-server.mjs'), 'utf8'),
    ...files,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(all).flatMap(([name, text]) => (text ? [[name, strToU8(text)]] : [])))),
  );
}
