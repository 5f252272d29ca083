/** A real Ollama for benchmarks and live tests, on its own port and models folder, set up by the product's own code. */
import { join } from 'node:path';
import { OllamaEndpoint } from '../electron/models/ollama';
import { OllamaProgram } from '../electron/models/ollama-program';
import { modelNameOf, stock } from '../electron/models/stock';
import { progressPrinter } from '../electron/cli/terminal';
import { sourceOf } from '../electron/cli/setup';
import { CACHE } from '../scripts/electron-runtime.mjs';

export const LAB = join(CACHE, 'lab');
const HOST = 'http://127.0.0.1:11500';
const OLLAMA_BUILD = 'ollama=0.24.0=cpu*';

export interface Lab {
  host: string;
  /** Gets the model if it isn't there, and resolves with its name. */
  model(source: string): Promise<string>;
  /** Ends Ollama if this started it. */
  close(): void;
}

export async function openLab(host = HOST): Promise<Lab> {
  const endpoint = new OllamaEndpoint(() => host);
  const program = new OllamaProgram(LAB, endpoint, OLLAMA_BUILD);
  const job = { onProgress: progressPrinter(), signal: new AbortController().signal };
  if ((await program.status()).state === 'missing') await program.install(job.onProgress, job.signal);
  const pid = await program.start({ OLLAMA_MODELS: join(LAB, 'models') });
  return {
    host,
    async model(name) {
      const source = sourceOf(name);
      const wanted = modelNameOf(source);
      if (!(await endpoint.list()).some((model) => [wanted, `${wanted}:latest`].includes(model.name)))
        await stock(endpoint, LAB, source, job);
      return wanted;
    },
    close: () => void (pid && process.kill(pid)),
  };
}
