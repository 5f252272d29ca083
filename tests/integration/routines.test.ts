import { execFile } from 'node:child_process';
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { historyOf } from '../../electron/changes/history';
import { Scheduler } from '../../electron/routines/scheduler';
import { NEW_ROUTINE } from '../../src/shared/routines';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { promptOf, startServices } from '../support/services';
import { BUILD, NOTES, tempFolder } from '../support/world';

const DAY = 86_400_000;
const WRITE = call('write_file', { path: 'out.txt', content: 'x' });

async function withRoutine(replies, more) {
  const ollama = await scriptedOllama({ replies });
  const services = await startServices({ host: ollama.host });
  const scheduler = new Scheduler(services);
  onTestFinished(() => scheduler.close());
  const [folder, news] = [tempFolder(NOTES), []];
  scheduler.news.on((one) => news.push(one));
  const draft = {
    ...NEW_ROUTINE,
    name: 'Tidy',
    request: 'Do it.',
    folders: [folder],
    model: { endpoint: 'ollama', name: 'native:8b' },
    ...more?.(folder),
  };
  const look = async (now) => (await Promise.all((await scheduler.look(now)).map(({ ended }) => ended))).length;
  return { ollama, services, scheduler, folder, news, draft, look, routine: await scheduler.save(draft) };
}

test('a schedule runs when it is due, and the times that were missed make one run', async () => {
  const { look, news, services, ollama } = await withRoutine(['Done.'], () => ({
    request: 'Water {bed}.',
    values: { bed: 'the roses' },
    schedule: '0 9 * * *',
  }));
  const later = Date.now() + 5 * DAY;
  expect([await look(Date.now() - 1), await look(later), await look(later + 1)]).toEqual([0, 1, 0]);
  expect(promptOf(ollama.requests[0])).toContain('Water the roses.');
  const [chat] = await services.chats.list(9);
  expect([chat.title, news, services.routines.list()[0].lastRun.chatId]).toEqual([
    'Tidy',
    [{ kind: 'done', name: 'Tidy', chatId: chat.id }],
    chat.id,
  ]);
});

test('its changes wait for approval even where the tool is allowed, and are then in History', async () => {
  const { scheduler, routine, services, folder, news } = await withRoutine([WRITE, 'Done.']);
  (await services.toolsets.of([folder])).catalog.setToolPolicy('files', 'write_file', 'allow');
  const { chatId, ended } = await scheduler.run(routine);
  await expect.poll(() => news.map(({ kind }) => kind)).toEqual(['waiting']);
  await expect(scheduler.run(routine)).rejects.toThrow('still running');
  expect(existsSync(join(folder, 'out.txt'))).toBe(false);
  const callId = services.turns.running()[0].reply.parts.at(-1).id;
  services.turns.orders.emit({ chatId, answer: { callId, approval: { choice: 'once' } } });
  await ended;
  expect((await historyOf(services, {})).entries).toMatchObject([{ chat: { title: 'Tidy' }, counts: { create: 1 } }]);
});

test('a file that has finished arriving starts it once, and neither its own files nor a renaming do', async () => {
  const { look, folder, ollama } = await withRoutine([WRITE, 'Done.'], (watches) => ({ watches, mayChange: true }));
  const twice = async () => [await look(), await look()];
  writeFileSync(join(folder, 'bill.txt.part'), 'x');
  expect(await twice()).toEqual([0, 0]);
  renameSync(join(folder, 'bill.txt.part'), join(folder, 'bill.txt'));
  expect(await twice()).toEqual([0, 1]);
  expect([promptOf(ollama.requests[0]), existsSync(join(folder, 'out.txt'))]).toEqual([
    expect.stringContaining('The new files: bill.txt'),
    true,
  ]);
  renameSync(join(folder, 'bill.txt'), join(folder, 'paid.txt'));
  expect([...(await twice()), await look()]).toEqual([0, 0, 0]);
});

test('what could not run is refused with its cause', async () => {
  const { scheduler, draft, routine } = await withRoutine([]);
  for (const [change, cause] of [
    [{ name: 'tidy' }, 'is taken'],
    [{ schedule: 'often' }, 'is not a schedule'],
    [{ schedule: '0 0 31 2 *' }, 'never comes'],
    [{ schedule: '0 9 * * *', request: 'Do {what}.' }, 'a value for "what"'],
    [{ watches: tempFolder() }, "not in the routine's folders"],
  ])
    await expect(scheduler.save({ ...draft, name: 'Other', ...change })).rejects.toThrow(cause);
  await expect(scheduler.run({ ...routine, usesWeb: true })).rejects.toThrow('needs the web');
});

test('the command runs a routine by name, and asks in a project', async () => {
  const { services, ollama, folder } = await withRoutine([WRITE, 'Done.', 'Hello.'], () => ({
    request: 'Note {what}.',
    mayChange: true,
  }));
  const wrenchy = (...args) =>
    promisify(execFile)(process.execPath, [join(BUILD, 'cli.js'), ...args, '--host', ollama.host], {
      env: { ...process.env, WRENCHY_HOME: services.home },
    });
  await expect(wrenchy('run', 'tidy')).rejects.toThrow('a value for "what"');
  await expect(wrenchy('run', 'nope')).rejects.toThrow('There are: Tidy.');
  await wrenchy('run', 'tidy', '--set', 'what=a=b');
  expect([promptOf(ollama.requests[0]), existsSync(join(folder, 'out.txt'))]).toEqual([
    expect.stringContaining('Note a=b.'),
    true,
  ]);

  const model = { endpoint: 'ollama', name: 'native:8b' };
  const { id } = services.projects.save({
    name: 'Home',
    folders: [folder],
    instructions: 'Be brief.',
    model,
    serversOff: [],
    skillsOff: [],
  });
  await wrenchy('ask', '--project', 'home', '--web', 'hi');
  expect(JSON.stringify(ollama.requests.at(-1))).toMatch(/Be brief[^]*notes\.txt[^]*fetch_page/);
  expect(await services.chats.list(9, id)).toHaveLength(1);
});
