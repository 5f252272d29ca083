import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS, type Bridge, type RouteName, type Routes } from '../src/shared/ipc';

const request: Bridge['request'] = (route, input, job) => ipcRenderer.invoke(CHANNELS.request, route, input, job);

async function ask<Name extends RouteName>(route: Name, input: Routes[Name]['input']): Promise<Routes[Name]['output']> {
  const reply = await request(route, input);
  if (reply.ok) return reply.value;
  throw new Error(reply.error.message);
}

const bridge: Bridge = {
  request,
  cancel: (job) => ipcRenderer.send(CHANNELS.cancel, job),
  on(name, listener) {
    const channel = `${CHANNELS.broadcast}:${name}`;
    const receive = (_event: unknown, value: Parameters<typeof listener>[0]): void => listener(value);
    ipcRenderer.on(channel, receive);
    return () => void ipcRenderer.off(channel, receive);
  },
  mcp: {
    listServers: async () =>
      (await ask('servers.overview', undefined)).servers.map((server) => ({ ...server, status: server.state.status })),
    listTools: async (server) =>
      (await ask('tools.list', undefined)).filter((tool) => !server || tool.server === server),
    async callTool(server, tool, values = {}, token) {
      const outcome = await ask('tools.call', {
        server,
        tool,
        arguments: values,
        approval: token ? { token } : undefined,
      });
      if (outcome.status === 'refused') throw new Error(outcome.message);
      return outcome.status === 'finished'
        ? { ...outcome, ...(await ask('tools.result', { id: outcome.callId })) }
        : outcome;
    },
  },
};

contextBridge.exposeInMainWorld('electron', bridge);
