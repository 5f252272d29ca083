import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import type { Problem } from '../../src/shared/errors';
import { CHANNELS, type Broadcasts, type Reply, type RouteName, type Routes } from '../../src/shared/ipc';

export interface Call<Update> {
  sender: WebContents;
  /** Aborted when the window cancels, reloads, crashes or closes. */
  signal: AbortSignal;
  update(update: Update): void;
}

export type Handlers = {
  [Name in RouteName]: (
    input: Routes[Name]['input'],
    call: Call<Routes[Name]['update']>,
  ) => Routes[Name]['output'] | Promise<Routes[Name]['output']>;
};

export type Group<Prefix extends string> = Pick<Handlers, Extract<keyof Handlers, `${Prefix}.${string}`>>;

/** Tells every window but the one with the id `except`. */
export type Relay = <Name extends keyof Broadcasts>(name: Name, value: Broadcasts[Name], except?: number) => void;

export interface Backend {
  /** Without a `call`, the sender is not one of our pages. */
  answer(
    route: string,
    input: unknown,
    call?: Call<unknown>,
  ): Promise<{ ok: true; value: unknown } | { ok: false; error: Problem }>;
  /** A window's page was lost. Its requests have been aborted. */
  gone(id: number): void;
}

export function broadcast<Name extends keyof Broadcasts>(
  contents: WebContents,
  name: Name,
  value: Broadcasts[Name],
): void {
  if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(`${CHANNELS.broadcast}:${name}`, value);
}

/** The one way in from a window: it checks the sender, and keeps track of its requests. */
export class Gate {
  private readonly windows = new Map<WebContents, Map<unknown, AbortController>>();

  private provide?: (backend: Backend) => void;
  private readonly backend = new Promise<Backend>((resolve) => (this.provide = resolve));

  /** Only the page at `pageUrl` is answered. Its requests wait until `open`, so that it can load beside the services. */
  constructor(private readonly pageUrl: string) {
    ipcMain.handle(CHANNELS.request, (event, route: string, input: unknown, job: unknown) =>
      this.handle(event, route, input, job),
    );
    ipcMain.on(CHANNELS.cancel, (event, job: unknown) => this.jobsOf(event)?.get(job)?.abort());
  }

  open(backend: Backend): void {
    this.provide?.(backend);
  }

  admit(contents: WebContents): void {
    const { id } = contents;
    const jobs = new Map<unknown, AbortController>();
    this.windows.set(contents, jobs);
    const gone = (): void => {
      for (const job of jobs.values()) job.abort();
      void this.backend.then((backend) => backend.gone(id));
    };
    contents.on('did-navigate', gone).on('render-process-gone', gone);
    contents.on('destroyed', () => (gone(), this.windows.delete(contents)));
  }

  readonly relay: Relay = (name, value, except) => {
    for (const contents of this.windows.keys()) if (contents.id !== except) broadcast(contents, name, value);
  };

  private jobsOf({
    sender,
    senderFrame,
  }: IpcMainEvent | IpcMainInvokeEvent): Map<unknown, AbortController> | undefined {
    return senderFrame === sender.mainFrame && senderFrame.url.split('#')[0] === this.pageUrl
      ? this.windows.get(sender)
      : undefined;
  }

  private async handle(
    event: IpcMainInvokeEvent,
    route: string,
    input: unknown,
    job: unknown,
  ): Promise<Reply<unknown>> {
    const jobs = this.jobsOf(event);
    const backend = await this.backend;
    const control = new AbortController();
    const key = job ?? control;
    let updates = 0;
    const update = (value: unknown): void => {
      if (typeof job !== 'string') return;
      updates++;
      broadcast(event.sender, 'update', { job, update: value });
    };
    jobs?.set(key, control);
    const answer = await backend.answer(route, input, jobs && { sender: event.sender, signal: control.signal, update });
    jobs?.delete(key);
    return { ...answer, updates };
  }
}
