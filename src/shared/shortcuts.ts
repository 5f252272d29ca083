import type { Msg } from './i18n';
import type { JsonObject } from './json';

/**
 * `date`, where the tool's schema doesn't say so; `past`, for a date that has been, so that "Monday" is the last one;
 * `name`, for a few words that name a thing and don't describe it; `text`, to take whole sentences as they are.
 */
export const SLOT_TYPES = ['date', 'past', 'name', 'text'] as const;

export interface SlotRule {
  /** The slot takes only these, and the words in `values`. */
  words?: string[];
  /** What the tool is given for a word. */
  values?: Record<string, unknown>;
  /** Text with one of these words in it is left to the model. */
  except?: string[];
  type?: (typeof SLOT_TYPES)[number];
}

/** A rule that answers a message with one tool call and no model. */
export interface Shortcut {
  name: string;
  /** Whole messages, with `(this|that)`, `[optional|words]`, and `{slot}` for the parameter of that name. */
  phrases: string[];
  /** Needed only when several servers have the tool. */
  server?: string;
  tool: string;
  /** Fixed arguments. `{slot}` in a text here is filled in, and that slot then has no parameter of its own. */
  arguments?: JsonObject;
  slots?: Record<string, SlotRule>;
  /** Markdown with `{field}`, `{#list}…{/list}` and `{^list}…{/list}`. Without it, the result is a table or list. */
  answer?: string;
  disabled?: boolean;
}

export interface ShortcutList {
  /** `example` names the example server that brings the rule. Saving a rule of the same name replaces it. */
  shortcuts: (Shortcut & { example?: string })[];
  path: string;
  problems: string[];
  coded?: { problems: Msg[] };
}

/** Matches `{name}`, and captures the name. */
export const SLOT = /\{\s*([\p{L}\p{N}_.$-]+)\s*\}/gu;

/** Matches and captures `(this|that)` or `[optional]`. Parentheses without a bar are only punctuation. */
export const GROUP = /(\([^()[\]{}|]*\|[^()[\]{}]*\)|\[[^()[\]{}]*\])/g;

/** The texts that a group accepts. An empty one means that it may be left out. */
export function choicesIn(group: string): string[] {
  return [...group.slice(1, -1).split('|'), ...(group.startsWith('[') ? [''] : [])];
}

export function slotsIn(text: string): string[] {
  return [...text.matchAll(SLOT)].map((match) => match[1] ?? '');
}
