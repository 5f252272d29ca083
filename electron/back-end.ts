import type { Handlers, Relay } from './ipc/gate';
import { serviceRoutes } from './ipc/service-routes';
import { Scheduler } from './routines/scheduler';
import { ScratchFolder } from './scratch-folder';
import { openServices, type ServiceOptions, type Services } from './services';
import type { Stores } from './store/stores';

export interface BackEnd {
  services: Services;
  handlers: Partial<Handlers>;
  close(): Promise<unknown>;
}

/** The app's models, servers and tools. They are loaded and started once the first window is up. */
export async function startBackEnd(
  options: ServiceOptions,
  stores: Stores,
  relay: Relay,
  openWindow: (chatId: string) => void,
): Promise<BackEnd> {
  const services = await openServices(options, stores);
  const scratch = new ScratchFolder(options.build);
  const scheduler = new Scheduler(services);
  const handlers = serviceRoutes(services, scratch, scheduler, relay, openWindow);
  services.hub.start();
  scheduler.start();
  return {
    services,
    handlers,
    close: () => (scheduler.close(), Promise.allSettled([services.close(), scratch.reset()])),
  };
}
