/** Servers' resources and prompts, as the composer uses them. They are listed on demand, so are never stale. */

import { MAX_MESSAGE_CHARS, type Attachment } from '../../src/shared/chat';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { isObject, type JsonObject } from '../../src/shared/json';
import type { PromptItem, ResourceItem } from '../../src/shared/servers';
import { imagesOf, textOf, type ContentBlock } from '../../src/shared/tools';
import type { Hub } from './hub';

const optionalText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

async function listEverywhere(hub: Hub, kind: 'resources' | 'prompts'): Promise<(JsonObject & { server: string })[]> {
  const ready = hub.all().filter(({ state }) => state.status === 'ready');
  const lists = await Promise.allSettled(
    ready.map(async (server) => (await server.ready().list(kind)).map((item) => ({ ...item, server: server.id }))),
  );
  return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
}

const isForPeople = ({ uri }: JsonObject): boolean => !String(uri).startsWith('ui://');

export async function listResources(hub: Hub): Promise<ResourceItem[]> {
  return (await listEverywhere(hub, 'resources')).filter(isForPeople).map(({ server, uri, name, description }) => ({
    server,
    uri: String(uri),
    name: String(name ?? uri),
    description: optionalText(description),
  }));
}

export async function listPrompts(hub: Hub): Promise<PromptItem[]> {
  return (await listEverywhere(hub, 'prompts')).map((item) => ({
    server: item.server,
    name: String(item.name),
    description: optionalText(item.description),
    arguments: (Array.isArray(item.arguments) ? item.arguments : [])
      .filter(isObject)
      .map(({ name, description, required }) => ({
        name: String(name),
        description: optionalText(description),
        required: required === true,
      })),
  }));
}

export function attachmentOf(name: string, content: ContentBlock[]): Attachment {
  const text = textOf({ content });
  if (text.length > MAX_MESSAGE_CHARS) throw badInput(msg('servers.resourceTooLong', { name }));
  return { type: 'attachment', name, text, images: imagesOf(content) };
}
