import { writeFile } from 'node:fs/promises';
import { BrowserWindow, clipboard, dialog, type WebContents } from 'electron';
import { bugReport } from '../bug-report';
import type { Services } from '../services';
import type { Group } from './chat-handlers';

const windowOf = (sender: WebContents): BrowserWindow => BrowserWindow.fromWebContents(sender) as BrowserWindow;

export function desktopHandlers(services: Services): Group<'app'> {
  return {
    'app.choose': async ({ kind }, { sender }) => {
      const { filePaths } = await dialog.showOpenDialog(
        windowOf(sender),
        kind === 'folder'
          ? { properties: ['openDirectory', 'createDirectory'] }
          : { properties: ['openFile'], filters: [{ name: 'GGUF model', extensions: ['gguf'] }] },
      );
      return filePaths[0];
    },
    'app.copy': ({ text }) => clipboard.writeText(text),
    'app.saveReport': async ({ turns }, { sender }) => {
      const { filePath } = await dialog.showSaveDialog(windowOf(sender), { defaultPath: 'wrenchy-report.json' });
      if (filePath) await writeFile(filePath, bugReport(services, turns));
      return filePath || undefined;
    },
  };
}
