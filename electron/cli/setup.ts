import { existsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { resolve } from 'node:path';
import { hasCode, messageOf, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { OLLAMA, SEARCH_MODEL, type ModelSource, type ModelSummary } from '../../src/shared/models';
import { formatBytes } from '../../src/shared/text';
import { recommend } from '../models/recommend';
import { modelNameOf, stock } from '../models/add-model';
import { isFolder } from '../system/files';
import { expandHome } from '../system/paths';
import type { CommonOptions, Session } from './session';
import { confirm, hasTerminal, note, print, progressPrinter, prompt } from './terminal';

const NEEDS_YES = msg('cli.nothingInstalledDownloaded');

/** `owner/name` is taken for a Hugging Face repository; Ollama's own `user/model` needs its `:tag`. */
export function sourceOf(name: string): ModelSource {
  if (/^(https?:\/\/)?(www\.)?(huggingface|hf)\.co\//.test(name)) return { kind: 'hugging-face', repository: name };
  const path = resolve(expandHome(name));
  if (/^[.~/]|^\w:[\\/]|\.gguf$/i.test(name) || (/[\\/]/.test(name) && existsSync(path)))
    return { kind: 'local', path };
  return /^[\w.-]+\/[\w.-]+(:I?Q\d\w*)?$/.test(name)
    ? { kind: 'hugging-face', repository: name }
    : { kind: 'library', name };
}

async function ensureOllama(
  { services: { program, models }, signal }: Session,
  yes: boolean | undefined,
): Promise<ModelSummary[]> {
  const status = await program.status();
  if (status.state === 'unreachable')
    throw new WrenchyError('ollama-down', msg('cli.ollamaNotAnswering', { host: status.host }));
  if (status.state === 'missing') {
    if (!status.installer) throw new WrenchyError('ollama-down', msg('cli.ollamaNotInstalled'));
    note(`Ollama isn't installed. This would install it: ${status.installer.command}`);
    if (!(await confirm('Install it?', yes))) throw new WrenchyError('cancelled', NEEDS_YES);
    await program.install(progressPrinter(), signal);
  }
  if (status.state !== 'running') {
    note('Starting Ollama…');
    await program.start();
  }
  note(`Ollama is running at ${status.host}.`);
  return models.local.list();
}

async function getModel(
  session: Session,
  name: string,
  installed: ModelSummary[],
  yes: boolean | undefined,
): Promise<string> {
  const { services, signal } = session;
  const source = sourceOf(name);
  const present = installed.find((model) =>
    [name, modelNameOf(source)].some((wanted) => [wanted, `${wanted}:latest`].includes(model.name)),
  );
  if (present && source.kind !== 'local') return present.name;
  if (!(await confirm(`${source.kind === 'local' ? 'Import' : 'Download'} ${name}?`, yes)))
    throw new WrenchyError('cancelled', NEEDS_YES);
  try {
    return await stock(services.models.local, services.options.home, source, { onProgress: progressPrinter(), signal });
  } catch (error) {
    if (!hasCode(error, 'library-unreachable')) throw error;
    const other =
      hasTerminal() &&
      (note(error.message),
      await prompt('Give a Hugging Face repository (owner/name) or a GGUF file, or press Enter to stop:'));
    if (other) return getModel(session, other, installed, true);
    throw new WrenchyError(error.code, msg('cli.exampleWrenchySetup', { message: error.message }));
  }
}

/** Only at a terminal, so that a script with --yes downloads no more than it asked for. */
async function offerSearchModel({ services, signal }: Session): Promise<void> {
  const { local } = services.models;
  const models = await local.installed();
  if (models.every(({ remote }) => remote) || models.some(({ capabilities }) => capabilities.includes('embedding')))
    return;
  const { name, bytes } = SEARCH_MODEL;
  note(`With ${name}, files in languages other than English are found by meaning too.`);
  if (!(await confirm(`Download ${name} (${formatBytes(bytes)})?`, false))) return;
  const job = { onProgress: progressPrinter(), signal };
  await stock(local, services.options.home, { kind: 'library', name }, job).catch((error: unknown) => {
    if (signal.aborted) throw error;
    note(messageOf(error));
  });
}

export async function setup(session: Session, options: CommonOptions & { model?: string }): Promise<number> {
  const { settings } = session.services;
  const installed = await ensureOllama(session, options.yes);
  const [best] = recommend(totalmem());
  const kept = installed.find(({ name }) => name === settings.get().model?.name) ?? installed[0];
  if (!options.model && !kept && best)
    note(`For this machine's memory we recommend ${best.name} (${formatBytes(best.bytes)}). ${best.why}`);
  const name = await getModel(session, options.model ?? kept?.name ?? best?.name ?? '', installed, options.yes);
  settings.update({ model: { endpoint: OLLAMA, name } });
  if (hasTerminal() && !options.yes) await offerSearchModel(session);

  while (hasTerminal() && !options.yes && settings.get().folders.length === 0) {
    const answer = await prompt('Choose a folder for the model to work in, or press Enter to skip:');
    if (answer === '') break;
    const folder = resolve(expandHome(answer.replace(/^["']|["']$/g, '')));
    if (isFolder(folder)) settings.update({ folders: [folder] });
    else note(`${folder} is not a folder.`);
  }
  print(
    `Ready, with ${name}. Try: wrenchy ask "What is in this folder?"${settings.get().folders.length > 0 ? '' : ' --folder .'}\n`,
  );
  return 0;
}
