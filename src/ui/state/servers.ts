import { t, translate } from '../../shared/i18n';
import { describeState, type Elicitation, type ServersOverview } from '../../shared/servers';
import type { Tool } from '../../shared/tools';
import { api } from '../api';
import { useApp } from './app';
import { useChats } from './chats';
import { announce } from './notices';
import { currentScope } from './projects';

/** Of the open chat's project. Of several answers, the last that was asked for counts. */
let serial = 0;

async function refreshServers(): Promise<void> {
  const [mine, scope] = [++serial, currentScope()];
  const [overview, tools] = await Promise.all([api('servers.overview', scope), api('tools.list', scope)]);
  if (mine === serial) showServers(overview, tools);
}

function showServers(overview: ServersOverview, tools: Tool[]): void {
  const before = new Map(useApp.getState().overview.servers.map(({ id, state }) => [id, state.status]));
  const changed = overview.servers.filter(({ id, state }) => before.has(id) && before.get(id) !== state.status);
  if (changed.length > 0)
    announce(changed.map(({ id, state }) => `${id}: ${translate(describeState(state))}.`).join(' '));
  useApp.setState({ overview, tools });
}

function showQuestions(questions: Elicitation[]): void {
  const added = questions.find(({ id }) => !useApp.getState().questions.some((known) => known.id === id));
  if (added) announce(t('common.questionFrom', { server: added.server }));
  useApp.setState({ questions });
}

/** The first request starts the servers. */
export async function connectServers(): Promise<void> {
  const refresh = (): void => void refreshServers();
  window.electron.on('servers', refresh);
  useChats.subscribe((now, before) => now.open.projectId !== before.open.projectId && refresh());
  useApp.subscribe((now, before) => now.settings !== before.settings && refresh());
  window.electron.on('questions', showQuestions);
  window.addEventListener('focus', refresh);
  refresh();
  showQuestions(await api('questions.list'));
}
