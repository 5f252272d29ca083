import { msgOf } from '../../shared/errors';
import { translate } from '../../shared/i18n';
import { api } from '../api';
import { useApp } from './app';

/** Looks for Ollama, and with `start` starts it if it is installed but stopped. */
export async function refreshOllama(start = false): Promise<void> {
  try {
    useApp.setState({ ollama: await api('ollama.status') });
    if (!start || useApp.getState().ollama?.state !== 'stopped') return;
    useApp.setState({ ollamaStarting: true, ollamaError: undefined });
    await api('ollama.start');
    useApp.setState({ ollama: await api('ollama.status') });
  } catch (error) {
    useApp.setState(({ ollama }) => ({
      ollamaError: translate(msgOf(error)),
      ollama: ollama ?? { state: 'unreachable', host: '' },
    }));
  } finally {
    if (start) useApp.setState({ ollamaStarting: false });
  }
}

/** For when the user hasn't asked, so an Ollama on another machine is left alone. */
export function glanceAtOllama(): void {
  if (/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/.test(useApp.getState().ollama?.host ?? ''))
    void refreshOllama();
}

let sought: Promise<void> | undefined;

/** Looks for Ollama and starts it if need be, once. Without any model, the first-run screen is then shown. */
export function seekOllama(): Promise<void> {
  return (sought ??= refreshOllama(true).then(() => {
    window.addEventListener('focus', glanceAtOllama);
    useApp.setState(({ ollama, settings }) => ({
      settingUp: settings.endpoints.length === 0 && !(ollama?.state === 'running' && ollama.models.length > 0),
    }));
  }));
}
