import type { JsonObject } from '../../shared/json';
import type { Shortcut } from '../../shared/shortcuts';
import { words } from '../../shared/text';
import type { Tool } from '../../shared/tools';

export interface ShortcutMatch {
  shortcut: Shortcut;
  tool: Tool;
  arguments: JsonObject;
}
export interface ShortcutMiss {
  /** Why the message goes to the model. */
  miss: string;
}

export async function matchShortcut(
  message: string,
  shortcuts: Shortcut[],
  tools: Tool[],
): Promise<ShortcutMatch | ShortcutMiss> {
  const shortcut = shortcuts.find(({ phrases }) =>
    phrases.some((phrase) => String(words(phrase)) === String(words(message))),
  );
  const tool = tools.find(({ name }) => name === shortcut?.tool);
  return shortcut && tool
    ? { shortcut, tool, arguments: shortcut.arguments ?? {} }
    : { miss: 'No phrase matches the whole message.' };
}
