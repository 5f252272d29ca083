import { createWriteStream, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { badInput, msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import type { JobProgress } from '../../src/shared/models';
import { escapeRegExp } from '../../src/shared/text';
import { patientFetch } from '../system/patient-fetch';

interface RepositoryFile {
  type: string;
  path: string;
  size: number;
}

/** What Ollama reads from a folder of safetensors. */
export const MODEL_FILE = /^[^/\\]+\.(json|txt|safetensors|jinja)$|^tokenizer\.model$/;
const PREFERRED = [/q4_k_m/i, /q4_/i, /q5_k_m/i, /q8_0/i, /./];

/** `owner/name`, perhaps with `:Q8_0`, from that or from a link. A link to one GGUF file gives its name as the quantization. */
export function parseRepository(text: string): { repository: string; quantization?: string } {
  const [, repository, quantization] =
    /^(?:(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/)?(\w[\w.-]*\/\w[\w.-]*)(?::(\w+)|[/?#].*)?$/.exec(
      text.trim(),
    ) ?? [];
  if (!repository) throw badInput(msg('models.notHuggingFace', { text }));
  const linked = /\/([^/]+\.gguf)(?:[?#].*)?$/i.exec(text.trim())?.[1];
  return { repository, quantization: quantization ?? (linked && decodeURIComponent(linked)) };
}

async function get(
  repository: string,
  path: string,
  signal: AbortSignal,
  headers: Record<string, string> = {},
): Promise<Response> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const init = { signal, headers: { ...headers, ...(HF_TOKEN && { authorization: `Bearer ${HF_TOKEN}` }) } };
  const response = await patientFetch(`${HF_ENDPOINT || 'https://huggingface.co'}/${path}`, init).catch(() => {
    signal.throwIfAborted();
    throw new WrenchyError('library-unreachable', msg('models.huggingFaceUnreachable'));
  });
  if (response.ok) return response;
  throw new WrenchyError(
    'library-unreachable',
    msg('models.huggingFaceRefused', { repository, status: response.status }),
  );
}

export function chooseFiles(files: RepositoryFile[], quantization?: string): RepositoryFile[] {
  const ggufs = files.filter(({ path }) => /^[^/\\]+\.gguf$/i.test(path) && !/mmproj|-of-\d+/i.test(path));
  const wanted = quantization ? [new RegExp(escapeRegExp(quantization), 'i')] : PREFERRED;
  const [gguf] = wanted.flatMap((pattern) => ggufs.filter(({ path }) => pattern.test(path)));
  if (gguf) return [gguf];
  if (files.some(({ path }) => path.endsWith('.safetensors'))) return files.filter(({ path }) => MODEL_FILE.test(path));
  throw new WrenchyError(
    'bad-input',
    quantization ? msg('models.repositoryNoGguf', { quantization }) : msg('models.noSingleFileGguf'),
  );
}

async function filesOf(
  repository: string,
  quantization: string | undefined,
  signal: AbortSignal,
): Promise<RepositoryFile[]> {
  const listed = (await (
    await get(repository, `api/models/${repository}/tree/main`, signal)
  ).json()) as RepositoryFile[];
  return chooseFiles(
    listed.filter((file) => file.type === 'file'),
    quantization,
  );
}

const areTensors = (files: RepositoryFile[]): boolean => files.some(({ path }) => path.endsWith('.safetensors'));

/** The publisher's own GGUF build is taken. Anyone else's is only named, for the user to choose. */
async function ggufBuildOf(
  repository: string,
  quantization: string | undefined,
  signal: AbortSignal,
): Promise<[string, RepositoryFile[]]> {
  const own = `${repository}-GGUF`;
  const files = await filesOf(own, quantization, signal).catch(() => undefined);
  if (files && !areTensors(files)) return [own, files];
  const query = `filter=base_model:quantized:${repository}&filter=gguf&sort=downloads&limit=3`;
  const builds = await get(repository, `api/models?${query}`, signal)
    .then(async (response) => ((await response.json()) as { id: string }[]).map(({ id }) => id))
    .catch(() => []);
  const cause = msg('models.onlySafetensorsOllama', { repository });
  throw new WrenchyError(
    'bad-input',
    builds.length > 0
      ? msg('models.useGgufBuildSuch', { cause, builds: builds.join(', ') })
      : msg('models.useGgufBuild', { cause }),
  );
}

/** Downloads into `folder`. A download that was cut short goes on where it stopped. */
export async function download(
  name: string,
  folder: string,
  onProgress: (progress: JobProgress) => void,
  signal: AbortSignal,
  takesSafetensors = async (): Promise<boolean> => true,
): Promise<void> {
  const { repository: named, quantization } = parseRepository(name);
  const listed = await filesOf(named, quantization, signal);
  const [repository, files] =
    areTensors(listed) && !(await takesSafetensors())
      ? await ggufBuildOf(named, quantization, signal)
      : [named, listed];
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let completed = 0;
  mkdirSync(folder, { recursive: true });
  for (const file of files) {
    const target = join(folder, basename(file.path));
    const partial = `${target}.part`;
    if (existsSync(target)) renameSync(target, partial);
    let had = existsSync(partial) ? statSync(partial).size : 0;
    if (had !== file.size || had === 0) {
      const range: Record<string, string> = had > 0 && had < file.size ? { range: `bytes=${had}-` } : {};
      const response = await get(
        repository,
        `${repository}/resolve/main/${encodeURIComponent(file.path)}`,
        signal,
        range,
      );
      if (response.status !== 206) had = 0;
      const counted = async function* (): AsyncGenerator<Uint8Array> {
        for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
          had += chunk.length;
          onProgress({
            ...withCodes({ status: msg('models.downloading', { name: repository }) }),
            completed: completed + had,
            total,
          });
          yield chunk;
        }
      };
      await pipeline(counted, createWriteStream(partial, { flags: had > 0 ? 'a' : 'w' }), { signal }).catch(
        (error: Error) => {
          signal.throwIfAborted();
          throw new WrenchyError('library-unreachable', msg('models.downloadStopped', { cause: msgOf(error) }));
        },
      );
    }
    renameSync(partial, target);
    completed += file.size;
  }
}
