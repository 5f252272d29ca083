/** Reads a JSON export, and refuses it whole unless every part of it is sound. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { visit } from 'jsonc-parser';
import type { z } from 'zod';
import type { Message } from '../../../src/shared/chat';
import { badInput, CodedError, msgOf, WrenchyError } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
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

const AGAIN = msg('transfer.exportChatsAgainJson');

export function refusal(path: string, cause: Msg, next = AGAIN): WrenchyError {
  return badInput(msg('transfer.nothingImported', { name: basename(path), cause, next }));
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
  if (json.trim() === '') throw new CodedError(msg('common.itIsEmpty'));
  if (!/^\s*[{[/]/.test(json)) throw new CodedError(msg('transfer.notJson'));
  if (isTooDeep(json)) throw new CodedError(msg('transfer.nestedMoreThanLevels', { maxDepth: MAX_DEPTH }));
  try {
    return JSON.parse(json);
  } catch (cause) {
    // The engine's own message has no line in some versions.
    const onError = (_code: number, offset: number, length: number, line: number): never => {
      const token = json.slice(offset, offset + length);
      const isCut = offset + length >= json.trimEnd().length && token !== '}';
      const fault = isCut ? msg('transfer.cutShort') : msg('transfer.notExpected', { token: clip(token, 20) });
      throw new CodedError(msg('transfer.jsonBrokenLine', { line: line + 1, fault }), { cause });
    };
    visit(json, { onError }, { disallowComments: true });
    throw cause;
  }
}

function check(shape: z.ZodType, value: unknown, where: string): void {
  const [issue] = shape.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new CodedError(
      msg('transfer.isWrong', {
        where: [where, ...issue.path].filter((step) => step !== '').join('.'),
        message: issue.message,
      }),
    );
}

/** Parents come before their children, and alternatives keep their order. */
function inTreeOrder({ messages, leafId }: ExportedChat, where: string): Message[] {
  const children = new Map<string | null, Message[]>([
    [null, []],
    ...messages.map(({ id }) => [id, []] as [string, Message[]]),
  ]);
  for (const message of messages) {
    const siblings = children.get(message.parentId);
    if (!siblings) throw new CodedError(msg('transfer.parentMessageMissing', { where, id: message.id }));
    siblings.push(message);
  }
  if (leafId === null ? messages.length > 0 : !children.has(leafId))
    throw new CodedError(msg('transfer.leafidNotOneMessages', { where }));
  const ordered = [...(children.get(null) ?? [])];
  for (const { id } of ordered) for (const child of children.get(id) ?? []) ordered.push(child);
  if (ordered.length < messages.length) throw new CodedError(msg('transfer.messagesParentsFormCycle', { where }));
  return ordered;
}

function checkChats(file: ExportFile): void {
  check(SHAPES.file, file, '');
  const seen = new Set<string>();
  const checkItem = (kind: keyof typeof SHAPES, item: { id: string }, where: string): void => {
    check(SHAPES[kind], item, where);
    if (seen.has(`${kind} ${item.id}`)) throw new CodedError(msg('transfer.idEarlier', { where, kind }));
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
    if (!found?.isFile()) throw refusal(path, msg('transfer.noSuchFile'), msg('transfer.chooseJsonExport'));
    if (found.size > MAX_FILE_BYTES)
      throw refusal(
        path,
        msg('transfer.largerThan', { limit: formatBytes(MAX_FILE_BYTES) }),
        msg('transfer.exportFewerChatsTime'),
      );
    const file = parse(readText(path));
    if (!isObject(file) || file.format !== FORMAT) throw new CodedError(msg('transfer.notExportWrenchy'));
    if (typeof file.version === 'number' && file.version > FORMAT_VERSION)
      throw refusal(path, msg('transfer.exportedNewerWrenchy'), msg('transfer.updateWrenchy'));
    if (file.version !== FORMAT_VERSION)
      throw new CodedError(msg('transfer.versionNotNumber', { formatVersion: FORMAT_VERSION }));
    checkChats(file as ExportFile);
    return file as ExportFile;
  } catch (error) {
    throw error instanceof WrenchyError ? error : refusal(path, msgOf(error));
  }
}
