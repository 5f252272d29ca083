import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startFiles } from '../support/changes';

const PRIVATE = ['.env', '.ssh/id_rsa', 'keys/server.pem', 'Chrome Passwords.csv', 'vault.opvault/notes.txt'];
const FILES = {
  ...Object.fromEntries(PRIVATE.map((path) => [path, 'word,hunter2\ntoken,hunter2\n'])),
  'notes.txt': 'A token of thanks',
  'keys/talk.key': 'x'.repeat(30_000),
};

test('every tool asks before it touches one, whatever its policy and by whatever path', async () => {
  const files = await startFiles(FILES);
  symlinkSync(files.at('.env'), files.at('link.txt'));
  files.services.catalog.setServerPolicy('files', 'allow');
  for (const path of [...PRIVATE, 'link.txt', 'keys/../.env', files.at('.env')])
    for (const [tool, args, server = 'files'] of [
      ...['read_file', 'read_text_file', 'read_media_file', 'get_file_info'].map((name) => [name, { path }]),
      ['read_multiple_files', { paths: ['notes.txt', path] }],
      ['edit_file', { path, edits: [{ oldText: 'hunter2', newText: '' }] }],
      ['edit_file', { path, edits: [{ oldText: 'word', newText: '' }], dryRun: true }],
      ['write_file', { path, content: '' }],
      ['move_files', { moves: [{ source: path, destination: 'plain.txt' }] }],
      ['read_document', { path }, 'documents'],
      ['query_tables', { paths: [path] }, 'documents'],
      ['query_table', { path, operation: 'rows' }, 'documents'],
    ])
      expect(await files.submit(tool, args, { server }), `${tool} ${path}`).toMatchObject({
        status: 'needs-approval',
        preview: { private: { folders: [files.folder] } },
      });
  expect((await files.run('read_text_file', { path: '.env' })).text).toContain('hunter2');
  expect((await files.submit('read_text_file', { path: '.env' })).status).toBe('needs-approval');
});

test('they stay out of listings, search and what the model is shown unasked', async () => {
  const files = await startFiles(FILES);
  const { catalog, openings } = files.services;
  const texts = [
    ...['list_directory', 'list_directory_with_sizes', 'directory_tree'].map((tool) =>
      files.submit(tool, { path: '.' }),
    ),
    files.submit('search_files', { path: '.', pattern: '**/*' }),
    files.submit('search_documents', { query: 'token' }, { server: 'documents' }),
  ].map(async (outcome) => (await outcome).text);
  const listing = JSON.stringify(await catalog.listing('files'));
  for (const text of [...(await Promise.all(texts)), listing]) {
    expect(text).toContain('notes.txt');
    expect(text).not.toMatch(/\.env|\.ssh|pem|Passwords|opvault|hunter2/);
  }
  expect([await texts[1], listing]).toEqual([
    expect.stringContaining('Total: 1 files, 1 directories'),
    expect.stringContaining('talk.key'),
  ]);
  expect((await openings.of('files', PRIVATE)).join('')).toBe('');
});

test('"always" allows them in that folder, and leaves the policy of the tool alone', async () => {
  const files = await startFiles(FILES);
  const write = ['write_file', { path: '.env', content: 'new' }];
  await files.submit(...write, { approval: { token: (await files.submit(...write)).token, always: true } });
  expect((await files.submit('read_text_file', { path: '.ssh/id_rsa' })).text).toContain('hunter2');
  expect((await files.submit('list_directory', { path: '.' })).text).toContain('.env');
  expect((await files.services.catalog.listing('files')).entries.map(({ path }) => path)).toContain('.env');
  expect((await files.submit(...write)).status).toBe('needs-approval');
});
