/** Finds, installs and starts the Ollama program on this machine. */
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { badInput, hasCode, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import type { JobProgress, OllamaStatus } from '../../src/shared/models';
import { readText } from '../system/text';
import { startGroup } from '../system/process-group';
import { findCommand } from '../system/search-path';
import { desktopEnvironment } from './desktop-settings';
import { isLoopback } from './host';
import type { OllamaEndpoint } from './ollama';

const START_TIMEOUT_MS = 60_000;
const SHADOWED_DESCRIPTORS = 100;

export class OllamaProgram {
  /** `condaPackage` lets the live tests pin a build. */
  constructor(
    private readonly home: string,
    private readonly endpoint: OllamaEndpoint,
    private readonly condaPackage = 'ollama',
  ) {}

  async locate(): Promise<string | undefined> {
    const known = [
      join(this.home, 'ollama', 'bin', 'ollama'),
      join(this.home, 'ollama', 'Library', 'bin', 'ollama.exe'),
      '/Applications/Ollama.app/Contents/Resources/ollama',
      join(process.env.LOCALAPPDATA ?? homedir(), 'Programs', 'Ollama', 'ollama.exe'),
    ];
    return known.find((path) => existsSync(path)) ?? (await findCommand('ollama'))?.file;
  }

  private async installer(): Promise<{ name: string; file: string; path: string; args: string[] } | undefined> {
    const conda = [
      'create',
      '-y',
      '-p',
      join(this.home, 'ollama'),
      '--override-channels',
      '-c',
      'conda-forge',
      this.condaPackage,
    ];
    const choices = {
      brew: ['install', 'ollama'],
      winget: [
        'install',
        '--id',
        'Ollama.Ollama',
        '--exact',
        '--accept-source-agreements',
        '--accept-package-agreements',
      ],
      micromamba: conda,
      conda,
    };
    for (const [name, args] of Object.entries(choices)) {
      const found = await findCommand(name);
      if (found) return { name, args, ...found };
    }
    return undefined;
  }

  async status(): Promise<OllamaStatus> {
    const { host } = this.endpoint;
    try {
      return { state: 'running', host, models: await this.endpoint.list() };
    } catch (error) {
      // Something answered, so starting Ollama at this address would not help.
      if (!isLoopback(host) || !hasCode(error, 'ollama-down', 'stream-broken')) return { state: 'unreachable', host };
    }
    if (await this.locate()) return { state: 'stopped', host };
    const installer = await this.installer();
    return {
      state: 'missing',
      host,
      installer: installer && { name: installer.name, command: [installer.name, ...installer.args].join(' ') },
    };
  }

  async install(onProgress: (progress: JobProgress) => void, signal: AbortSignal): Promise<void> {
    const installer = await this.installer();
    if (!installer) throw badInput(msg('models.noPackageManager'));
    onProgress({ ...withCodes({ status: msg('models.installingOllamaWith', { name: installer.name }) }) });
    const { child, stop } = await startGroup(installer.file, installer.args, {
      env: { ...process.env, PATH: installer.path },
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk: Buffer) => (output = (output + String(chunk)).slice(-600)));
    try {
      const [code] = (await once(child, 'exit', { signal })) as [number | null];
      if (code !== 0)
        throw new WrenchyError(
          'internal',
          msg('models.couldNotInstall', { name: installer.name, output: output.trim() }),
        );
    } finally {
      await stop();
    }
  }

  /** Ollama keeps running after Wrenchy quits, as it does when started by its own app. Returns its process id. */
  async start(env: NodeJS.ProcessEnv = {}): Promise<number | undefined> {
    const status = await this.status();
    if (status.state === 'running') return undefined;
    const program = await this.locate();
    if (status.state !== 'stopped' || !program)
      throw new WrenchyError('ollama-down', msg('models.ollamaCannotStartedHere', { host: status.host }));
    mkdirSync(this.home, { recursive: true });
    const logPath = join(this.home, 'ollama.log');
    const log = openSync(logPath, 'w');
    // Chromium leaves its own descriptors open to children, and Ollama outlives the app. The log takes their places.
    const outputs = Array<number>(process.platform === 'win32' ? 2 : SHADOWED_DESCRIPTORS).fill(log);
    const child = spawn(program, ['serve'], {
      env: { ...(await desktopEnvironment()), ...process.env, OLLAMA_HOST: status.host, ...env },
      detached: true,
      windowsHide: true,
      stdio: ['ignore', ...outputs],
    });
    closeSync(log);
    child.unref();
    let ended = false;
    child.on('exit', () => (ended = true)).on('error', () => (ended = true));
    for (const deadline = Date.now() + START_TIMEOUT_MS; !ended && Date.now() < deadline; await delay(200)) {
      if (await this.endpoint.list().catch(() => undefined)) return child.pid;
    }
    throw new WrenchyError(
      'ollama-down',
      msg('models.ollamaDidNotStart', { path: logPath, log: readText(logPath).trim().slice(-300) }),
    );
  }
}
