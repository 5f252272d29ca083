import { CodedError } from './errors';

import { msg } from './i18n';

/**
 * The syntax of a shortcut's answer. It is stored in users' files, and is not Mustache: it has single braces and a
 * number of decimals.
 */
export type TemplateNode =
  string | { field: string; decimals?: number } | { section: string; inverted: boolean; body: TemplateNode[] };

/** A section's tag that has a line to itself takes the line with it. */
const TAG = /^[ \t]*\{([#^/])([\p{L}\p{N}_.$-]+)\}[ \t]*\r?\n|\{([#^/]?)([\p{L}\p{N}_.$-]+)(?::(\d))?\}/gmu;
const MAX_DEPTH = 8;

/** Throws if a section is left open, or closed without being opened. */
export function parseTemplate(template: string): TemplateNode[] {
  const root: TemplateNode[] = [];
  const open: { section: string; body: TemplateNode[] }[] = [];
  let end = 0;
  for (const match of template.matchAll(TAG)) {
    const [mark, name] = [match[1] ?? match[3], match[2] ?? match[4] ?? ''];
    const body = open.at(-1)?.body ?? root;
    body.push(template.slice(end, match.index));
    end = match.index + match[0].length;
    if (mark === '') body.push({ field: name, ...(match[5] && { decimals: Number(match[5]) }) });
    else if (mark !== '/') {
      const section = { section: name, inverted: mark === '^', body: [] };
      body.push(section);
      if (open.push(section) > MAX_DEPTH)
        throw new CodedError(msg('shortcuts.answerNestsMoreThan', { maxDepth: MAX_DEPTH }));
    } else if (open.pop()?.section !== name)
      throw new CodedError(msg('shortcuts.answerWhereNoOpen', { end: `{/${name}}`, start: `{#${name}}` }));
  }
  const unclosed = open.pop();
  if (unclosed) throw new CodedError(msg('shortcuts.answerLacks', { end: `{/${unclosed.section}}` }));
  return [...root, template.slice(end)];
}
