/** Reads a JSON export, and refuses it whole unless every part of it is sound. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { visit } from 'jsonc-parser';
import type { z } from 'zod';
import type { Message } from '../../../src/shared/chat';
import { messageOf, WrenchyError } from '../../../src/shared/errors';
import { isObject } from '../../../src/shared/json';
import { clip, formatBytes } from '../../../src/shared/text';
import { readText } from '../../system/text';
import {
  FORMAT,
  FORMAT_VERSION,
  MAX_DEPTH,
  MAX_FILE_BYTES,
  SHAPES,
  type ExportedChat,
  type ExportFile,
} from './format';

const AGAIN = 'Export the chats again as JSON.';

export function refusal(path: string, cause: string, next = AGAIN): WrenchyError {
  return new WrenchyError('bad-input', `Nothing was imported from ${basename(path)}: ${cause}. ${next}`);
}

function isTooDeep(json: string): boolean {
  for (let index = 0, depth = 0, quoted = false; index < json.length; index++) {
    const character = json[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === '\\' ? 1 : 0;
    else if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') depth--;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

function parse(json: string): unknown {
  if (json.trim() === '') throw new Error('it is empty');
  if (!/^\s*[{[/]/.test(json)) throw new Error('it is not JSON');
  if (isTooDeep(json)) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`);
  try {
    return JSON.parse(json);
  } catch (cause) {
    // The engine's own message has no line in some versions.
    const onError = (_code: number, offset: number, length: number, line: number): never => {
      const token = json.slice(offset, offset + length);
      const isCut = offset + length >= json.trimEnd().length && token !== '}';
      const fault = isCut ? 'it is cut short' : `${clip(token, 20)} was not expected there`;
      throw new Error(`its JSON is broken at line ${line + 1} (${fault})`, { cause });
    };
    visit(json, { onError }, { disallowComments: true });
    throw cause;
  }
}

function check(shape: z.ZodType, value: unknown, where: string): void {
  const [issue] = shape.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new Error(`${[where, ...issue.path].filter((step) => step !== '').join('.')} is wrong (${issue.message})`);
}

/** Parents come before their children, and alternatives keep their order. */
function inTreeOrder({ messages, leafId }: ExportedChat, where: string): Message[] {
  const children = new Map<string | null, Message[]>([
    [null, []],
    ...messages.map(({ id }) => [id, []] as [string, Message[]]),
  ]);
  for (const message of messages) {
    const siblings = children.get(message.parentId);
    if (!siblings) throw new Error(`in ${where}, the parent of message ${message.id} is missing`);
    siblings.push(message);
  }
  if (leafId === null ? messages.length > 0 : !children.has(leafId))
    throw new Error(`${where}.leafId is not one of its messages`);
  const ordered = [...(children.get(null) ?? [])];
  for (const { id } of ordered) for (const child of children.get(id) ?? []) ordered.push(child);
  if (ordered.length < messages.length) throw new Error(`in ${where}, the messages' parents form a cycle`);
  return ordered;
}

function checkChats(file: ExportFile): void {
  check(SHAPES.file, file, '');
  const seen = new Set<string>();
  const checkItem = (kind: keyof typeof SHAPES, item: { id: string }, where: string): void => {
    check(SHAPES[kind], item, where);
    if (seen.has(`${kind} ${item.id}`)) throw new Error(`${where} has the id of an earlier ${kind}`);
    seen.add(`${kind} ${item.id}`);
  };
  for (const [number, chat] of file.chats.entries()) {
    const where = `chats.${number}`;
    checkItem('chat', chat, where);
    chat.messages.forEach((message, index) => checkItem('message', message, `${where}.messages.${index}`));
    chat.calls.forEach((call, index) => checkItem('call', call, `${where}.calls.${index}`));
    chat.messages = inTreeOrder(chat, where);
  }
}

export function readExport(path: string): ExportFile {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile()) throw refusal(path, 'there is no such file', 'Choose a JSON export.');
    if (found.size > MAX_FILE_BYTES)
      throw refusal(path, `it is larger than ${formatBytes(MAX_FILE_BYTES)}`, 'Export fewer chats at a time.');
    const file = parse(readText(path));
    if (!isObject(file) || file.format !== FORMAT) throw new Error('it is not an export of Wrenchy');
    if (typeof file.version === 'number' && file.version > FORMAT_VERSION)
      throw refusal(path, 'it was exported by a newer Wrenchy', 'Update Wrenchy.');
    if (file.version !== FORMAT_VERSION) throw new Error(`its version is not the number ${FORMAT_VERSION}`);
    checkChats(file as ExportFile);
    return file as ExportFile;
  } catch (error) {
    throw error instanceof WrenchyError ? error : refusal(path, messageOf(error));
  }
}
