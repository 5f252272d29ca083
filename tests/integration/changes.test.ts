/** What is shown before a change, and what is then done. */
import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeCall } from '../../electron/cli/preview';
import { startFiles } from '../support/changes';
import { pdfOf } from '../support/documents';
import { namesIn, NOTES, official, SIXTY, tempFolder, testServer, treeOf } from '../support/world';

const edit = (path, oldText, newText) => ({ path, edits: [{ oldText, newText }] });
const filled = (...names) => Object.fromEntries(names.map((name) => [name, `text of ${name}`]));

describe('previews', () => {
  test('say "creates" or "overwrites", show the diff, and warn when most of a file goes', async () => {
    const files = await startFiles(NOTES);
    const previewOf = async (...args) => (await files.submit(...args)).preview;
    expect(await previewOf('write_file', { path: 'a/new.txt', content: 'one\n' })).toEqual({
      steps: [{ kind: 'create', path: 'a/new.txt', diff: ['@@ -1,0 +1,1 @@', '+one'], hiddenLines: 0 }],
      skipped: [],
      undoable: true,
    });
    expect((await previewOf('edit_file', edit('notes.txt', '4417', '9'))).steps).toEqual([
      {
        kind: 'edit',
        path: 'notes.txt',
        diff: ['@@ -1,2 +1,2 @@', '-Side gate code: 4417', '+Side gate code: 9', ' The plumber comes on Thursday.'],
        hiddenLines: 0,
      },
    ]);
    const longer = await previewOf('write_file', { path: 'notes.txt', content: `${NOTES['notes.txt']}More\n` });
    expect([longer.steps[0].kind, longer.steps[0].drops]).toEqual(['overwrite', undefined]);
    const shorter = await previewOf('write_file', { path: 'notes.txt', content: 'Side\n' });
    expect(describeCall('write_file', {}, shorter)).toMatch(/^Overwrites notes.txt\n[^]*drops 89% of the file/);
    const long = await previewOf('write_file', { path: 'long.txt', content: 'line\n'.repeat(2500) });
    expect(long.steps[0]).toMatchObject({ diff: { length: 2000 }, hiddenLines: 501 });
    expect((await files.run('edit_file', { ...edit('notes.txt', '4417', '9'), dryRun: true })).text).toContain('+Side');
    expect(files.tree()).toEqual(files.original);
  });

  test.each([
    ['write_file', { path: 'notes.txt', content: 'x' }, 'notes.txt'],
    ['write_file', { path: 'new.txt', content: 'x' }, 'new.txt'],
    ['edit_file', edit('notes.txt', 'gate', 'door'), 'notes.txt'],
    ['move_file', { source: 'notes.txt', destination: 'b.txt' }, 'notes.txt'],
    ['delete_files', { pattern: '*.txt' }, 'arrived.txt'],
  ])('%s %j asks again when %s changes after the preview', async (tool, args, path) => {
    const files = await startFiles(NOTES);
    const first = await files.submit(tool, args);
    files.write(path, 'my gate');
    const meanwhile = files.tree();
    const second = await files.submit(tool, args, { approval: { token: first.token } });
    expect([second.status, second.preview.stale, files.tree()]).toEqual(['needs-approval', true, meanwhile]);
    expect((await files.submit(tool, args, { approval: { token: second.token } })).isError).toBe(false);
  });

  test("a call that can't be undone says so, and a change to files then asks even if always allowed", async () => {
    const files = await startFiles({ 'huge.log': 'x'.repeat(20_000_001) }, { servers: { test: testServer().entry } });
    files.services.catalog.setToolPolicy('files', 'write_file', 'allow');
    expect((await files.submit('write_file', { path: 'small.txt', content: 'x' })).status).toBe('finished');
    expect((await files.submit('write_file', { path: 'huge.log', content: 'x' })).preview).toMatchObject({
      undoable: false,
      steps: [{ kind: 'overwrite', drops: 100 }],
    });
    expect((await files.submit('edit_file', edit('huge.log', 'x', 'y'))).text).toContain('over 20 MB');
    const { preview } = await files.submit('note', { text: 'x' }, { server: 'test' });
    expect(describeCall('note', {}, preview)).toContain("can't undo");
  });
});

describe('text', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  test('keeps its encoding and line endings through a read, an edit and an overwrite, and undo restores it', async () => {
    const forms = {
      'crlf.txt': (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
      'cr.txt': (text) => Buffer.from(text.replaceAll('\n', '\r')),
      'bom.txt': (text) => Buffer.from(`\uFEFF${text}`),
      'utf16le.txt': (text) => utf16(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
      'utf16be.txt': (text) => utf16(`\uFEFF${text}`).swap16(),
      'unmarked.txt': utf16,
      'windows.txt': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
    };
    const saved = (text) => Object.entries(forms).map(([name, save]) => [name, save(text)]);
    const files = await startFiles(Object.fromEntries(saved('Café\nTea: 2 €\nEnd')));
    const onDisk = () => Object.keys(forms).map((name) => [name, readFileSync(files.at(name))]);
    for (const path in forms) {
      expect((await files.run('read_text_file', { path })).text).toMatch(/^Café\s+Tea: 2 €\s+End$/);
      await files.run('edit_file', edit(path, 'Café\nTea: 2', 'Café\nThé\nTea: $& 3'));
    }
    expect(onDisk()).toEqual(saved('Café\nThé\nTea: $& 3 €\nEnd'));
    const { text } = await files.run('read_multiple_files', { paths: [...Object.keys(forms), 'gone.txt'] });
    expect([text.match(/3 €/g).length, text]).toEqual([7, expect.stringMatching(/gone.txt: Error/)]);
    for (const path in forms) await files.run('write_file', { path, content: 'All né\n5 €\n' });
    expect(onDisk()).toEqual(saved('All né\n5 €\n'));
    await files.undo();
    expect(files.tree()).toEqual(files.original);
  });

  test('an edit leaves mixed line endings and indentation as they are', async () => {
    const files = await startFiles({ 'a.txt': 'a\r\nb\n\tif x:\r\n\t\ty\r\nz\n' });
    await files.run('edit_file', edit('a.txt', 'if x:\n  y', 'if x:\n\tw'));
    expect(files.read('a.txt')).toBe('a\r\nb\n\tif x:\r\n\t\tw\r\nz\n');
  });

  test('text that occurs twice is refused with its places, also when it matches only loosely', async () => {
    const files = await startFiles({ 'a.txt': 'Ann: paid\r\nBob: due\r\nCy: paid\r\n  x\r\n\tx\r\n' });
    const refusal = async (text) => (await files.run('edit_file', edit('a.txt', text, 'z'))).text;
    expect(await refusal('paid')).toMatch(/more than once[^]*\nline 1: Ann: paid\nline 3: Cy: paid$/);
    expect(await refusal('     x')).toMatch(/line 4: x\nline 5: x$/);
    expect(files.tree()).toEqual(files.original);
  });

  test.each([
    ['a\r\nb\r\n', 'b\n', 'c', 'a\r\nc\r\n'],
    ['a\nb', 'b', 'b\nc\n', 'a\nb\nc'],
    ['a\nb', 'b', 'b\n', 'a\nb\n'],
    ['a\n', 'a\n', '', ''],
  ])('an edit of %j from %j to %j keeps how the file ends', async (before, oldText, newText, after) => {
    const files = await startFiles({ 'a.txt': before });
    await files.run('edit_file', edit('a.txt', oldText, newText));
    expect(files.read('a.txt')).toBe(after);
  });

  test('an edit and its undo change the file itself, which keeps its identity, and the undo restores its time', async () => {
    const files = await startFiles(NOTES);
    utimesSync(files.at('notes.txt'), 1e9, 1e9);
    const { ino } = statSync(files.at('notes.txt'));
    await files.run('edit_file', edit('notes.txt', '4417', '9'));
    expect(statSync(files.at('notes.txt')).ino).toBe(ino);
    await files.undo();
    expect(statSync(files.at('notes.txt'))).toMatchObject({ ino, mtimeMs: 1e12 });
  });

  test('what would harm a file, or is impossible, is refused by name and without asking', async () => {
    const files = await startFiles({
      'lease.pdf': pdfOf(['Rent']),
      'renamed.txt': pdfOf(['Rent']),
      'data.bin': Buffer.from([0x7f, 1, 2, 0, 255]),
      'old.txt': Buffer.from('caf\xe9', 'latin1'),
      'fixed.txt': 'x',
      'open.csv': 'x',
      '.~lock.open.csv#': '',
      'agreement.docx': 'x',
      '~$reement.docx': '',
      'sub/a.txt': 'x',
    });
    chmodSync(files.at('fixed.txt'), 0o444);
    const before = files.tree();
    const write = (path, content = 'x') => ['write_file', { path, content }];
    for (const [call, why] of [
      [write('lease.pdf'), 'lease.pdf is not a plain text file'],
      [write('renamed.txt'), 'renamed.txt is not a plain text file'],
      [['edit_file', edit('data.bin', '', 'x')], 'data.bin is not a plain text file'],
      [write('new.xlsx'), "new.xlsx can't be made from plain text"],
      [['read_text_file', { path: 'lease.pdf' }], 'read_document reads PDF'],
      [write('old.txt', 'café 日'), 'old.txt is saved as windows-1252, which has no "日"'],
      [write('fixed.txt'), 'fixed.txt is locked'],
      [write('open.csv'), 'open.csv is open in another program'],
      [['move_file', { source: 'agreement.docx', destination: 'sub' }], 'agreement.docx is open in another program'],
      [['delete_files', { paths: ['agreement.docx'] }], 'agreement.docx is open in another program'],
      [write('sub'), 'sub is a folder'],
      [write('old.txt/a/b.txt'), 'old.txt is a file, not a folder'],
      [['create_directory', { path: 'old.txt/a' }], 'old.txt is a file, not a folder'],
      [['edit_file', edit('sub/a.txt', 'nowhere', '')], 'sub/a.txt does not contain this text'],
      [['edit_file', edit('gone.txt', 'a', '')], 'gone.txt does not exist'],
      [['move_file', { source: 'old.txt', destination: 'fixed.txt' }], 'a move never overwrites'],
      [['move_file', { source: 'sub', destination: 'sub/deeper' }], "sub can't go inside itself"],
      [['move_files', { pattern: '*.zip', to: 'sub' }], 'No file in Documents matches *.zip'],
      [['move_files', { pattern: '*.pdf', to: 'old.txt' }], 'old.txt is a file, not a folder'],
      [['move_files', { to: 'sub' }], 'Give "pattern"'],
      [['delete_files', {}], 'Give "paths"'],
      [['delete_files', { folder: 'sub', paths: ['old.txt'] }], 'old.txt is not in sub'],
      [['delete_files', { paths: Array(5001).fill('old.txt') }], 'One plan may have 5,000 files'],
    ])
      expect(await files.submit(...call)).toMatchObject({ isError: true, text: expect.stringContaining(why) });
    expect([files.tree(), await files.services.checkpoints.all()]).toEqual([before, []]);
  });
});

describe('plans', () => {
  test('sixty files are sorted with one approval, and put back with one undo', async () => {
    const files = await startFiles({ ...SIXTY, '.hidden': '', 'desktop.ini': '', 'Kept/as is.pdf': '' });
    const { preview, summary, callId } = await files.run('move_files', { group_by: 'type' });
    expect([preview.steps.length, summary]).toEqual([60, 'Moved 60 files into 6 folders']);
    expect(namesIn(files.folder).filter((name) => !/\/./.test(name))).toEqual(
      '.hidden Audio/ Documents/ Images/ Kept/ PDFs/ Spreadsheets/ Text/ desktop.ini'.split(' '),
    );
    expect(files.read('Images/IMG_2020.JPG')).toBe(SIXTY['IMG_2020.JPG']);
    expect(await files.undo({ callId })).toMatchObject({ restored: { length: 66 }, conflicts: [], failures: [] });
    expect(files.tree()).toEqual(files.original);
  });

  test('patterns, groups and lists pick the files and their places', async () => {
    const files = await startFiles(
      filled('a.pdf', 'B.PDF', 'scan (2).png', 'tax 2023-04.txt', 'in/c.pdf', 'in/d/e.pdf'),
    );
    utimesSync(files.at('a.pdf'), new Date(2019, 5, 15), new Date(2019, 5, 15));
    const pairs = (...all) => ({ moves: all.map(([source, destination]) => ({ source, destination })) });
    for (const [args, targets] of [
      [{ pattern: '*.pdf', to: 'Invoices' }, ['Invoices/B.PDF', 'Invoices/a.pdf']],
      [{ pattern: files.at('a*'), to: 'in' }, ['in/a.pdf']],
      [{ pattern: '**/*.pdf', to: 'in' }, ['in/B.PDF', 'in/a.pdf', 'in/e.pdf']],
      [{ pattern: '*.pdf', folder: 'in', to: '.' }, ['c.pdf']],
      [{ pattern: '* (2).*', to: 'x' }, ['x/scan (2).png']],
      [{ pattern: '*.{png,txt}', group_by: 'extension' }, ['png/scan (2).png', 'txt/tax 2023-04.txt']],
      [{ pattern: '{a,tax}*', group_by: 'month', to: 'x' }, ['x/2019-06/a.pdf', 'x/2023-04/tax 2023-04.txt']],
      [{ folder: 'in', group_by: 'type' }, ['in/PDFs/c.pdf']],
      [pairs(['a.pdf', 'New/']), ['New/a.pdf']],
      [pairs(['a.pdf', 'New'], ['B.PDF', 'New']), ['New/a.pdf', 'New/B.PDF']],
      [pairs(['in/', 'out/']), ['out']],
      [pairs(['B.PDF', 'z.pdf'], ['a.pdf', 'B.PDF']), ['z.pdf', 'B.PDF']],
    ])
      expect((await files.submit('move_files', args)).preview.steps.map(({ to }) => to)).toEqual(targets);
  });

  test('unticked and impossible steps stay, and the result says so', async () => {
    const files = await startFiles(filled('a.pdf', 'b.pdf', 'c.pdf', 'd.pdf', 'In/a.pdf', 'x/d.pdf'));
    const { preview, text } = await files.run('move_files', { pattern: '**/*.pdf', to: 'In' }, { skip: [1] });
    expect(preview.skipped.map(({ path }) => path)).toEqual(['a.pdf', 'x/d.pdf']);
    expect(text).toMatch(
      /^Moved 2 files into In\. 1 file stayed, as chosen.* 2 files stayed: In\/a.pdf already exists/,
    );
    expect(namesIn(files.folder).join(' ')).toBe('In/ In/a.pdf In/b.pdf In/d.pdf a.pdf c.pdf x/ x/d.pdf');
    expect(files.read('In/a.pdf')).toBe('text of In/a.pdf');
    await files.undo();
    expect((await files.run('delete_files', { paths: ['a.pdf'] }, { skip: [0] })).text).toContain(
      'left out every step',
    );
    expect(files.tree()).toEqual(files.original);
  });

  test('a move onto a name that an unticked step would have freed overwrites nothing', async () => {
    const files = await startFiles(filled('1.txt', '2.txt'));
    const moves = [
      { source: '2.txt', destination: '3.txt' },
      { source: '1.txt', destination: '2.txt' },
    ];
    expect((await files.run('move_files', { moves }, { skip: [0] })).text).toContain('2.txt already exists');
    expect([files.tree(), await files.services.checkpoints.all()]).toEqual([files.original, []]);
  });

  test.each([
    ['a chain, first to last', '1>2 2>3 3>4', { 2: 1, 3: 2, 4: 3 }],
    ['a swap', '1>2 2>1', { 1: 2, 2: 1, 3: 3 }],
    ['a ring', '1>2 2>3 3>1', { 1: 3, 2: 1, 3: 2 }],
    ['a swap by way of a spare name', '1>spare 2>1 spare>2', { 1: 2, 2: 1, 3: 3 }],
    ['a chain whose end stays', '1>2 2>3', { 1: 1, 2: 2, 3: 3 }],
  ])('%s', async (_, written, outcome) => {
    const files = await startFiles({ 1: '1', 2: '2', 3: '3' });
    const moves = written.split(' ').map((move) => ({ source: move.split('>')[0], destination: move.split('>')[1] }));
    await files.run('move_files', { moves });
    expect(Object.fromEntries(namesIn(files.folder).map((name) => [name, Number(files.read(name))]))).toEqual(outcome);
  });

  test('a pattern leaves packages and shortcuts alone, and nothing inside a package is changed', async () => {
    const inside = ['Pics.photoslibrary/originals/a.jpg', 'Tool.app/Contents/b.jpg', 'CV.pages/preview.jpg'];
    const files = await startFiles(filled(...inside, 'com.example.app/c.jpg', 'Mail.lnk', 'd.txt'));
    const taken = async (args) => (await files.submit('move_files', args)).preview.steps.map(({ path }) => path);
    expect(await taken({ pattern: '**/*', to: 'All' })).toEqual(['d.txt', 'com.example.app/c.jpg']);
    expect(await taken({ pattern: '*.lnk', to: 'All' })).toEqual(['Mail.lnk']);
    for (const call of [
      ...inside.map((path) => ['delete_files', { paths: [path] }]),
      ['move_file', { source: 'd.txt', destination: 'Pics.photoslibrary' }],
      ['write_file', { path: 'Tool.app/Contents/new/a.txt', content: '' }],
    ])
      expect((await files.run(...call)).text).toContain('is a package');
    expect((await files.run('move_file', { source: 'CV.pages', destination: 'Old/CV.pages' })).isError).toBe(false);
  });

  test('with two folders, a relative path and its new name stay in the folder that has it', async () => {
    const [first, second] = [
      tempFolder(filled('b.txt', 'Both/x'), 'First'),
      tempFolder(filled('a.txt', 'sub/s', 'Both/x', 'p.pdf'), 'Second'),
    ];
    mkdirSync(join(first, 'Archive'));
    const files = await startFiles({}, { folder: first, folders: [first, second] });
    for (const [tool, args, place] of [
      ['move_file', { source: 'a.txt', destination: 'new.txt' }, 'Second/new.txt'],
      ['move_file', { source: 'a.txt', destination: 'b.txt' }, 'Second/b.txt'],
      ['move_file', { source: 'a.txt', destination: 'Both/' }, 'Second/Both/a.txt'],
      ['move_file', { source: 'a.txt', destination: 'Archive' }, 'First/Archive/a.txt'],
      ['move_file', { source: 'a.txt', destination: 'First/new.txt' }, 'First/new.txt'],
      ['move_files', { moves: [{ source: 'a.txt', destination: 'New/c.txt' }] }, 'Second/New/c.txt'],
      ['move_files', { pattern: '*.pdf', to: 'PDFs' }, 'Second/PDFs/p.pdf'],
      ['move_files', { pattern: 'Second/*.txt', to: 'Old' }, 'Second/Old/a.txt'],
      ['delete_files', { pattern: '*.pdf' }, 'Second/p.pdf'],
      ['write_file', { path: 'sub/deeper/new.txt', content: '' }, 'Second/sub/deeper/new.txt'],
      ['create_directory', { path: 'sub/new' }, 'Second/sub/new'],
      ['write_file', { path: 'new.txt', content: '' }, 'First/new.txt'],
    ]) {
      const [step] = (await files.submit(tool, args)).preview.steps;
      expect(step.to ?? step.path, JSON.stringify(args)).toBe(place);
    }
  });

  test('what is deleted is kept under its own name, and comes back', async () => {
    const files = await startFiles({ 'a.bin': Buffer.from([0, 255, 13, 10]), ...filled('old/b.txt', 'old/c/d.txt') });
    const { preview } = await files.run('delete_files', { paths: ['old/b.txt', 'old', 'a.bin'] });
    expect(preview.steps).toEqual([
      { kind: 'delete', path: 'a.bin', folder: false },
      { kind: 'delete', path: 'old', folder: true },
    ]);
    const { deleted } = files.services.checkpoints;
    expect([files.tree(), treeOf(join(deleted, namesIn(deleted)[0], 'Documents'))]).toEqual([{}, files.original]);
    await files.undo();
    expect(files.tree()).toEqual(files.original);
  });

  test('a plan that is stopped is taken back', async () => {
    const files = await startFiles(SIXTY);
    files.services.catalog.setToolPolicy('files', 'move_files', 'allow');
    let looks = 0;
    const signal = Object.defineProperty({}, 'aborted', { get: () => looks++ >= 7 });
    const { text } = await files.submit('move_files', { pattern: '*', to: 'All' }, {}, { signal });
    expect([text, looks > 7, files.tree()]).toEqual(['Nothing was changed. It was stopped.', true, files.original]);
  });

  test("Wrenchy's own tools are counted, and go off with the tool that they stand for", async () => {
    const { services, submit } = await startFiles(NOTES);
    const own = services.catalog.tools().filter(({ server }) => server === 'files');
    expect([services.hub.overview().servers.find(({ id }) => id === 'files').toolCount, own.length]).toEqual([18, 18]);
    services.catalog.setToolPolicy('files', 'move_file', 'off');
    expect((await submit('move_files', { group_by: 'type' })).status).toBe('refused');
  });
});

test('nothing reaches outside the chosen folders, through ".." or a link', async () => {
  const folder = tempFolder({ ...NOTES, 'nest/inner/a.txt': 'x' });
  const outside = join(folder, '..', 'Documents-private');
  mkdirSync(outside);
  writeFileSync(join(outside, 'key.txt'), Buffer.from('\uFEFFprivate', 'utf16le'));
  symlinkSync(outside, join(folder, 'door'));
  symlinkSync(join(outside, 'key.txt'), join(folder, 'key.txt'));
  symlinkSync(join(outside, 'none.txt'), join(folder, 'dangling.txt'));
  const before = treeOf(join(folder, '..'));
  const files = await startFiles({}, { folder, folders: [folder, join(folder, 'nest/inner')] });
  const up = `../${basename(outside)}`;
  const calls = [
    ...[`${up}/key.txt`, 'door/key.txt', 'key.txt', join(outside, 'key.txt')].flatMap((path) => [
      ['read_text_file', { path }],
      ['read_multiple_files', { paths: [path] }],
      ['write_file', { path, content: 'x' }],
      ['edit_file', edit(path, 'private', 'x')],
    ]),
    ...[up, 'door', outside].flatMap((path) => [
      ['write_file', { path: `${path}/new/a.txt`, content: 'x' }],
      ['create_directory', { path: `${path}/new` }],
      ['move_file', { source: 'notes.txt', destination: path }],
      ['move_file', { source: `${path}/key.txt`, destination: 'mine.txt' }],
      ['move_files', { pattern: '*.txt', to: path }],
      ['move_files', { pattern: '*', folder: path, to: '.' }],
      ['delete_files', { pattern: `${path}/*` }],
      ['delete_files', { paths: [`${path}/key.txt`] }],
    ]),
    ['write_file', { path: 'dangling.txt', content: 'x' }],
    ...['.', 'nest/inner', 'nest'].map((path) => ['delete_files', { paths: [path] }]),
  ];
  for (const call of calls)
    expect((await files.run(...call)).text, JSON.stringify(call)).toMatch(
      /Access denied|No file in|leads nowhere|a chosen folder/,
    );
  await files.run('delete_files', { paths: ['door', 'key.txt'] });
  expect([namesIn(outside), files.tree().door]).toEqual([['key.txt'], undefined]);
  await files.undo();
  expect(treeOf(join(folder, '..'))).toEqual(before);
});

test("the user's own filesystem server makes the change itself, with the same preview and undo", async () => {
  const folder = tempFolder({ 'a.txt': 'one\r\ntwo\r\n', 'sub/b.txt': 'b' });
  const servers = { own: { command: process.execPath, args: [official('filesystem'), folder] } };
  const files = await startFiles({}, { folder, folders: [], servers, server: 'own' });
  expect((await files.run('write_file', { path: 'no/folder.txt', content: 'x' })).isError).toBe(true);
  await files.run('write_file', { path: 'a.txt', content: 'x' }, { skip: [0] });
  expect([files.tree(), await files.services.checkpoints.all()]).toEqual([files.original, []]);
  expect((await files.run('edit_file', edit('a.txt', 'two', '2'))).preview.steps[0].diff).toContain('+2');
  expect((await files.run('move_file', { source: 'a.txt', destination: 'sub' })).text).toContain('Successfully moved');
  expect(files.read('sub/a.txt')).toBe('one\r\n2\r\n');
  await files.undo();
  expect(files.tree()).toEqual(files.original);
});
