/** A real Ollama for benchmarks and live tests, on its own port and models folder, set up by the product's own code. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { OllamaEndpoint } from '../electron/models/ollama';
import { OllamaProgram } from '../electron/models/ollama-program';
import { modelNameOf, stock } from '../electron/models/add-model';
import { progressPrinter } from '../electron/cli/terminal';
import { sourceOf } from '../electron/cli/setup';
import { CACHE } from '../scripts/electron-runtime.mjs';

export const LAB = join(CACHE, 'lab');
const HOST = 'http://127.0.0.1:11500';
const OLLAMA_BUILD = 'ollama=0.24.0=cpu*';
const LLAMA_BUILD = 'llama.cpp=9222=cpu*';

export interface Lab {
  host: string;
  /** Gets the model if it isn't there, and resolves with its name. */
  model(source: string): Promise<string>;
  /** The path of a model's GGUF file. */
  weights(model: string): Promise<string>;
  /** Ends Ollama if this started it. */
  close(): void;
}

/** An Ollama at `given` is someone else's, so it is neither installed nor started. */
export async function openLab(given?: string): Promise<Lab> {
  const host = given ?? HOST;
  const endpoint = new OllamaEndpoint(() => host);
  const program = new OllamaProgram(LAB, endpoint, OLLAMA_BUILD);
  const job = { onProgress: progressPrinter(), signal: new AbortController().signal };
  if (!given && (await program.status()).state === 'missing') await program.install(job.onProgress, job.signal);
  const pid = given ? undefined : await program.start({ OLLAMA_MODELS: join(LAB, 'models') });
  return {
    host,
    async model(name) {
      const present = (await endpoint.list()).map((model) => model.name);
      const has = (wanted: string): boolean => present.includes(wanted) || present.includes(`${wanted}:latest`);
      if (has(name)) return name;
      const source = sourceOf(name);
      const wanted = modelNameOf(source);
      if (!has(wanted)) await stock(endpoint, LAB, source, job);
      return wanted;
    },
    async weights(model) {
      const path = /^FROM (.+)$/m.exec((await endpoint.client().show({ model })).modelfile)?.[1];
      if (!path) throw new Error(`Ollama names no file for ${model}.`);
      return path;
    },
    close: () => void (pid && process.kill(pid)),
  };
}

/** The path of llama.cpp's server, which is installed from conda-forge the first time. */
export async function llamaServer(): Promise<string> {
  const prefix = join(LAB, 'llama.cpp');
  const program = join(prefix, 'bin', 'llama-server');
  const create = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', LLAMA_BUILD];
  if (!existsSync(program)) await promisify(execFile)('micromamba', create);
  return program;
}
