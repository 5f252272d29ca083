import type { ToolPart } from '../../shared/chat';
import type { Shortcut } from '../../shared/shortcuts';

export function shortcutFrom(question: string, call: ToolPart): Shortcut {
  return { name: question, phrases: [question], server: call.server, tool: call.name, arguments: call.arguments };
}
