/** The host's side of an MCP App. The app can do only what is handled here. */
import {
  AppBridge,
  PostMessageTransport,
  type McpUiHostContext,
  type McpUiStyles,
  type McpUiToolResultNotification,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { version } from '../../../package.json';
import type { Approval, ToolPart } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import { textOf, type CallOutcome, type ContentBlock, type ToolResult } from '../../shared/tools';
import { api } from '../api';

export type AppRequest =
  | { kind: 'call'; name: string; outcome: Extract<CallOutcome, { status: 'needs-approval' }> }
  | { kind: 'link'; url: string }
  | { kind: 'message'; text: string };

export interface Frame {
  window: Window;
  call: Pick<ToolPart, 'server' | 'arguments'>;
  result: ToolResult;
  /** Puts one of the app's wishes to the user. */
  ask(wish: AppRequest): Promise<Approval>;
  resize(height: number): void;
}

type AppResult = McpUiToolResultNotification['params'];

const MAX_HEIGHT = 720;
const MAX_WAITING = 20;

/** The extension's names for our colours. */
const COLOURS: Partial<McpUiStyles> = {
  '--color-background-primary': '--surface-card',
  '--color-background-secondary': '--surface-section',
  '--color-background-danger': '--danger-soft',
  '--color-background-success': '--good-soft',
  '--color-background-warning': '--highlight-bg',
  '--color-text-primary': '--text-color',
  '--color-text-secondary': '--text-color-secondary',
  '--color-text-danger': '--danger',
  '--color-text-success': '--good',
  '--color-text-warning': '--highlight-text-color',
  '--color-text-info': '--blue',
  '--color-border-primary': '--surface-border',
  '--color-ring-primary': '--primary-color',
  '--font-mono': '--mono',
};

function surroundings(): McpUiHostContext {
  const root = document.documentElement;
  const style = getComputedStyle(root);
  const variables = Object.entries(COLOURS).map(([theirs, ours = '']) => [theirs, style.getPropertyValue(ours)]);
  return {
    theme: root.dataset.theme === 'dark' ? 'dark' : 'light',
    styles: { variables: Object.fromEntries(variables) as McpUiStyles },
    displayMode: 'inline',
    availableDisplayModes: ['inline'],
    containerDimensions: { maxHeight: MAX_HEIGHT },
    locale: root.lang,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'desktop',
  };
}

const refusal = (text: string): ToolResult => ({ content: [{ type: 'text', text }], isError: true });

/** Must be called before the frame loads. Returns the way to end it. */
export function host(frame: Frame): () => void {
  const { server } = frame.call;
  const ended = new AbortController();
  let queue: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  /** One question at a time, and no more than a person could work through. */
  async function inTurn<Outcome>(work: () => Promise<Outcome>): Promise<Outcome> {
    if (waiting >= MAX_WAITING) throw new Error('Too many requests are waiting for the user.');
    waiting++;
    return (queue = queue.then(work, work).finally(() => waiting--)) as Promise<Outcome>;
  }
  const isGranted = async (wish: AppRequest): Promise<boolean> =>
    (await inTurn(() => frame.ask(wish))).choice !== 'deny';

  async function run(name: string, values: JsonObject, cancelled: AbortSignal): Promise<ToolResult> {
    const signal = AbortSignal.any([cancelled, ended.signal]);
    const request = { server, tool: name, arguments: values, byApp: true };
    const submit = (more = {}): Promise<CallOutcome> => api('tools.call', { ...request, ...more }, { signal });
    const asking = async (): Promise<CallOutcome> => {
      // The user may have allowed the tool while this call waited.
      let outcome = await submit();
      while (outcome.status === 'needs-approval') {
        const answer = await frame.ask({ kind: 'call', name, outcome });
        if (answer.choice === 'deny')
          return { status: 'refused', message: answer.reason ?? 'The user denied the call.' };
        outcome = await submit({
          approval: { token: outcome.token, always: answer.choice === 'always', skip: answer.skip },
        });
      }
      return outcome;
    };
    let outcome = await submit();
    if (outcome.status === 'needs-approval') outcome = await inTurn(asking);
    if (outcome.status === 'finished') return api('tools.result', { id: outcome.callId });
    return refusal(outcome.status === 'refused' ? outcome.message : '');
  }

  const bridge = new AppBridge(
    null,
    { name: 'wrenchy', version },
    { serverTools: {}, serverResources: {}, openLinks: {}, message: { text: {} } },
    { hostContext: surroundings() },
  );
  bridge.oncalltool = async ({ name, arguments: values = {} }, { mcpReq }) =>
    (await run(name, values, mcpReq.signal)) as AppResult;
  bridge.onreadresource = async ({ uri }) => ({ contents: (await api('apps.read', { server, uri })) as never[] });
  bridge.onopenlink = async ({ url }) => ({
    isError: !/^https?:\/\//i.test(url) || !(await isGranted({ kind: 'link', url })),
  });
  bridge.onmessage = async ({ content }) => ({
    isError: !(await isGranted({ kind: 'message', text: textOf({ content: content as ContentBlock[] }) })),
  });
  bridge.addEventListener('sizechange', ({ height }) => height && frame.resize(Math.min(height, MAX_HEIGHT)));
  bridge.addEventListener('initialized', () => {
    void bridge.sendToolInput({ arguments: frame.call.arguments });
    void bridge.sendToolResult(frame.result as AppResult);
  });
  void bridge.connect(new PostMessageTransport(frame.window, frame.window));

  const theme = new MutationObserver(() => bridge.setHostContext(surroundings()));
  theme.observe(document.documentElement, { attributeFilter: ['data-theme', 'lang'] });
  return () => {
    ended.abort();
    theme.disconnect();
    void bridge.close();
  };
}
