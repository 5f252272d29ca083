/** What each measurement works with: folders, a scripted model, and real windows. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium, type CDPSession, type Page } from 'playwright-core';
import { electronRuntime } from '../../scripts/electron-runtime.mjs';
import { openDisplay } from '../display';
import { pacedOllama, type PacedOllama } from './paced-ollama';

export const ROOT = join(import.meta.dirname, '..', '..');

export interface Row {
  what: string;
  measured: string;
  baseline: string;
  value: number;
  /** Absent for a figure that is only reported. */
  limit?: number;
  /** Otherwise `value` is a ratio. */
  isCount?: boolean;
}

export interface OpenWindow {
  page: Page;
  devTools: CDPSession;
  startedAt: number;
  /** In megabytes, over Electron's own processes. `own` leaves out what they share with others, such as code. */
  memory(): Promise<{ resident: number; own: number }>;
  close(): Promise<void>;
}

export interface Stage {
  ollama: PacedOllama;
  folder(files?: Record<string, string>): string;
  /** The debugger attaches only after `aloneMs`, so that it doesn't slow the launch. */
  open(home: string, options?: { app?: string; aloneMs?: number }): Promise<OpenWindow>;
  close(): void;
}

export function compared(what: string, measured: number, baseline: number, unit: string, limit?: number): Row {
  const shown = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  return { what, measured: shown(measured), baseline: shown(baseline), value: measured / baseline, limit };
}

async function memoryOf(browser: CDPSession): Promise<{ resident: number; own: number }> {
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const statuses = processInfo.map(({ id }) => readFileSync(`/proc/${id}/status`, 'utf8'));
  const sum = (field: RegExp): number =>
    statuses.reduce((total, status) => total + Number(field.exec(status)?.[1]) / 1024, 0);
  return { resident: sum(/VmRSS:\s+(\d+)/), own: sum(/RssAnon:\s+(\d+)/) };
}

export async function openStage(): Promise<Stage> {
  const [display, ollama] = await Promise.all([openDisplay(), pacedOllama()]);
  const { executable, flags } = electronRuntime();
  const scratch = mkdtempSync(join(tmpdir(), 'wrenchy-bench-'));
  const running = new Set<ReturnType<typeof spawn>>();
  return {
    ollama,
    folder(files = {}) {
      const folder = mkdtempSync(join(scratch, 'folder-'));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      return folder;
    },
    async open(home, { app = ROOT, aloneMs = 1500 } = {}) {
      const env = { ...process.env, ...display.env, WRENCHY_HOME: home, OLLAMA_HOST: ollama.host };
      const startedAt = Date.now();
      const child = spawn(executable, [...flags, '--remote-debugging-port=0', app], {
        env,
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      running.add(child);
      const address = await new Promise<string>((resolve, reject) => {
        child.stderr.on('data', (text: Buffer) => /ws:\/\/\S+/.exec(String(text))?.map(resolve));
        child.on('exit', (code) => reject(new Error(`Electron ended with code ${code}.`)));
      });
      await delay(aloneMs);
      const browser = await chromium.connectOverCDP(address);
      const page = browser.contexts()[0]?.pages()[0] as Page;
      // tsx wraps functions in this helper, also those that are sent to the page.
      await page.evaluate('window.__name = (value) => value');
      await page.waitForFunction(() => document.querySelector('textarea') !== null);
      return {
        page,
        startedAt,
        devTools: await page.context().newCDPSession(page),
        memory: async () => memoryOf(await browser.newBrowserCDPSession()),
        async close() {
          child.kill();
          await once(child, 'exit');
          running.delete(child);
        },
      };
    },
    close() {
      for (const child of running) child.kill('SIGKILL');
      ollama.close();
      display.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
