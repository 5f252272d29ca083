import { isObject, type JsonObject } from '../../shared/json';
import { parseTemplate, type TemplateNode } from '../../shared/shortcut-template';
import { clip } from '../../shared/text';
import { textOf, type ToolResult } from '../../shared/tools';
import { escapeLine } from '../../shared/markdown';
import { inline, leftOut, markdownOf, MAX_ROWS, MAX_TEXT_CHARS } from './markdown';

const MAX_ANSWER_CHARS = 200_000;
const MAX_STEPS = 100_000;

/** What a result says, as data where it is data. */
export function dataOf(result: Pick<ToolResult, 'content' | 'structuredContent'>): unknown {
  if (result.structuredContent) return result.structuredContent;
  const text = textOf(result, { verbatim: true });
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Looks in the innermost scope that has the path's first name. */
function lookUp(path: string, scopes: unknown[]): unknown {
  if (path === '.') return scopes.at(-1);
  const keys = path.split('.');
  const has = (value: unknown, key = ''): value is JsonObject =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, key);
  const scope = scopes.findLast((candidate) => has(candidate, keys[0]));
  return keys.reduce<unknown>((value, key) => (has(value, key) ? value[key] : undefined), scope);
}

function shown(value: unknown, decimals: number | undefined, line: string): string {
  if (typeof value === 'number' && decimals !== undefined) return value.toFixed(decimals);
  const isRecords = isObject(value) || (Array.isArray(value) && value.some(isObject));
  if (isRecords && line === '') return markdownOf(value);
  if (typeof value !== 'string' || line.startsWith('|')) return inline(value, MAX_TEXT_CHARS);
  return clip(value.trim(), MAX_TEXT_CHARS)
    .split(/\r\n?|\n/)
    .map(escapeLine)
    .join('  \n');
}

function fill(template: string, outermost: unknown[]): string {
  let answer = '';
  let line = '';
  let steps = 0;
  const write = (text: string): void => {
    answer += text;
    line = text.includes('\n') ? text.slice(text.lastIndexOf('\n') + 1) : line + text;
  };
  const walk = (nodes: TemplateNode[], scopes: unknown[]): void => {
    for (const node of nodes) {
      if (answer.length > MAX_ANSWER_CHARS || ++steps > MAX_STEPS) return;
      if (typeof node === 'string') write(node);
      else if ('field' in node) {
        const value = lookUp(node.field, scopes);
        // A misspelt field stays visible.
        write(value === undefined ? `{${node.field}}` : shown(value, node.decimals, line));
      } else {
        const value = lookUp(node.section, scopes);
        const items: unknown[] = Array.isArray(value) ? value : value ? [value] : [];
        if (node.inverted) walk(items.length === 0 ? node.body : [], scopes);
        else {
          for (const item of items.slice(0, MAX_ROWS)) walk(node.body, [...scopes, item]);
          if (items.length > MAX_ROWS) write(`${leftOut(items)}\n\n`);
        }
      }
    }
  };
  walk(parseTemplate(template), outermost);
  return steps > MAX_STEPS ? `${answer.trim()}…` : answer.trim();
}

/** A shortcut's reply. A template sees the result's fields, then `result` and `text`, then the call's arguments. */
export function answerFor(
  template: string | undefined,
  values: JsonObject,
  result: Pick<ToolResult, 'content' | 'structuredContent'>,
): string {
  const data = dataOf(result);
  const filled = template && fill(template, [values, { result: data, text: textOf(result, { verbatim: true }) }, data]);
  return clip(filled || markdownOf(data), MAX_ANSWER_CHARS);
}
