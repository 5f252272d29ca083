import { t, told } from '../../shared/i18n';
import { describeState, type Elicitation, type ServersOverview } from '../../shared/servers';
import { api } from '../api';
import { useApp } from './app';
import { announce } from './notices';

async function showServers(overview: ServersOverview): Promise<void> {
  const before = new Map(useApp.getState().overview.servers.map(({ id, state }) => [id, state.status]));
  const changed = overview.servers.filter(({ id, state }) => before.has(id) && before.get(id) !== state.status);
  if (changed.length > 0)
    announce(changed.map(({ id, state }) => `${id}: ${told(describeState(state), 'label')}.`).join(' '));
  useApp.setState({ overview });
  useApp.setState({ tools: await api('tools.list') });
}

function showQuestions(questions: Elicitation[]): void {
  const added = questions.find(({ id }) => !useApp.getState().questions.some((known) => known.id === id));
  if (added) announce(t('Question from {{server}}', { server: added.server }));
  useApp.setState({ questions });
}

/** The first request starts the servers. */
export async function connectServers(): Promise<void> {
  const refresh = (): void => void api('servers.overview').then(showServers);
  window.electron.on('servers', (overview) => void showServers(overview));
  window.electron.on('questions', showQuestions);
  window.addEventListener('focus', refresh);
  refresh();
  showQuestions(await api('questions.list'));
}
