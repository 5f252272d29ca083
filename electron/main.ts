/** The first window starts to load before anything else does. The rest of the app is in `app.ts`. */
import module from 'node:module';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { declarePage, servePage } from './page';
import { homeFolder } from './system/paths';
import { Windows } from './window';

async function start(home: string): Promise<void> {
  const build = import.meta.dirname;
  const windows = new Windows(join(build, '..'), home);
  declarePage();
  await app.whenReady();
  const served = servePage(join(build, '..', 'renderer'));
  windows.show();
  app.on('activate', () => windows.show()).on('second-instance', () => windows.show());
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  // This thread also serves the page. Once that is done, the two can load their code side by side.
  await served;
  const { runApp } = await import('./app');
  await runApp({ home, build }, windows);
}

const home = homeFolder();
app.setPath('userData', join(home, 'window'));
// Node 20's types lack it, and Electron's Node has it.
(module as { enableCompileCache?(folder: string): void }).enableCompileCache?.(join(home, 'window', 'compiled'));
if (!app.requestSingleInstanceLock()) app.quit();
else {
  start(home).catch(async (error: unknown) => {
    // It brings the translations along, which the first window must not wait for.
    const { messageOf } = await import('../src/shared/errors');
    console.error(messageOf(error));
    await app.whenReady();
    dialog.showErrorBox("Wrenchy can't start", messageOf(error));
    app.exit(1);
  });
}
