import type { JsonObject } from './json';

export interface SlotRule {
  /** The slot takes only these, and the words in `values`. */
  words?: string[];
  /** What the tool is given for a word. */
  values?: Record<string, unknown>;
  /** `date`, where the tool's schema doesn't say so; `text`, to take whole sentences as they are. */
  type?: 'date' | 'text';
}

/** A rule that answers a message with one tool call and no model. */
export interface Shortcut {
  name: string;
  /** Whole messages, with `{slot}` where a value goes. A slot fills the parameter of its name. */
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
}

/** Matches `{name}`, and captures the name. */
export const SLOT = /\{\s*([\p{L}\p{N}_.$-]+)\s*\}/gu;

export function slotsIn(text: string): string[] {
  return [...text.matchAll(SLOT)].map((match) => match[1] ?? '');
}
