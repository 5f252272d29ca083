import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BrowserWindow, clipboard, dialog, type WebContents } from 'electron';
import { bugReport } from '../bug-report';
import type { Services } from '../services';
import { exportChats, importChats } from '../store/transfer';
import { databasePath } from '../system/paths';
import type { Group, Relay } from './gate';

const windowOf = (sender: WebContents): BrowserWindow => BrowserWindow.fromWebContents(sender) as BrowserWindow;

/** From Electron 43 on, a dialog that is given no folder opens in Downloads. */
let lastFolder: string | undefined;

function remember(path: string | undefined): string | undefined {
  if (path) lastFolder = dirname(path);
  return path || undefined;
}

async function whereToSave(sender: WebContents, title: string, extension: string): Promise<string | undefined> {
  const { filePath } = await dialog.showSaveDialog(windowOf(sender), {
    defaultPath: join(lastFolder ?? '', `${title.replace(/[^\p{L}\p{N} _-]+/gu, '').trim() || 'Wrenchy'}.${extension}`),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
  });
  return remember(filePath);
}

export function desktopHandlers(services: Services, relay: Relay, openWindow: (chatId: string) => void): Group<'app'> {
  const place = { build: services.options.build, databasePath: databasePath(services.options.home) };
  return {
    'app.choose': async ({ kind }, { sender }) => {
      const { filePaths } = await dialog.showOpenDialog(windowOf(sender), {
        defaultPath: lastFolder,
        properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
        ...(kind === 'gguf' && { filters: [{ name: 'GGUF model', extensions: ['gguf'] }] }),
      });
      return remember(filePaths[0]);
    },
    'app.openWindow': ({ chatId }) => openWindow(chatId),
    'app.export': async ({ id, format }, { sender }) => {
      const title = id && (await services.chats.get(id))?.title;
      const filePath = await whereToSave(sender, title || 'wrenchy-chats', format === 'json' ? 'json' : 'md');
      return filePath ? exportChats({ ...place, ids: id ? [id] : undefined, format, path: filePath }) : undefined;
    },
    'app.import': async (_, { sender }) => {
      const [path] = (
        await dialog.showOpenDialog(windowOf(sender), {
          defaultPath: lastFolder,
          properties: ['openFile'],
          filters: [{ name: 'JSON', extensions: ['json'] }],
        })
      ).filePaths;
      return path ? importChats({ ...place, path }).finally(() => relay('chats', {})) : undefined;
    },
    'app.saveAs': async ({ title, markdown, format }, { sender }) => {
      const bytes = await services.documents.write(`${title}.${format}`, markdown);
      const path = await whereToSave(sender, title, format);
      if (path) await writeFile(path, bytes);
      return path;
    },
    'app.copy': ({ text }) => clipboard.writeText(text),
    'app.saveReport': async ({ turns }, { sender }) => {
      const filePath = await whereToSave(sender, 'wrenchy-report', 'json');
      if (filePath) await writeFile(filePath, bugReport(services, turns));
      return filePath;
    },
  };
}
