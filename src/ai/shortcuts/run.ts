/** A turn that a shortcut answers. */
import { textIn, type DoneReason, type ToolPart, type TurnEvent } from '../../shared/chat';
import { badInput } from '../../shared/errors';
import { english, msg, msgIn, translate } from '../../shared/i18n';
import type { ModelInfo } from '../../shared/models';
import { clip } from '../../shared/text';
import type { Toolbox } from '../../shared/tools';
import { Calibration } from '../context/tokens';
import { execute } from '../execute';
import type { Ports } from '../ports';
import { Turn, type TurnInput } from '../turn';
import { answerFor } from './answer';
import { escapeLine } from '../../shared/markdown';
import { matchShortcut, type ShortcutMatch } from './match';

/** Its window sets how much of the result a model gets to see later in the chat. */
const NO_MODEL: ModelInfo = { capabilities: [], family: '', contextLength: 8192, remote: false };

/** The shortcut for a turn's message. Only a new message without attachments can have one. */
export async function shortcutFor(
  input: TurnInput,
  ports: Ports,
  toolbox: Promise<Toolbox>,
): Promise<ShortcutMatch | undefined> {
  const message = input.history.at(-1);
  if (input.skipShortcuts || !input.settings.toolsOn || message?.role !== 'user') return undefined;
  if (message.parts.some(({ type }) => type !== 'text')) return undefined;
  const shortcuts = (await ports.shortcuts?.()) ?? [];
  if (shortcuts.length === 0) return undefined;
  const match = await matchShortcut(textIn(message.parts), shortcuts, (await toolbox).tools);
  input.trace?.({
    kind: 'note',
    text: 'miss' in match ? `No shortcut: ${english(match.miss)}` : `Shortcut: ${match.shortcut.name}`,
  });
  return 'miss' in match ? undefined : match;
}

export function turnWithoutModel(
  input: TurnInput,
  ports: Ports,
  toolbox: Toolbox,
  send: (event: TurnEvent) => void,
): Turn {
  return new Turn({ ...input, model: { endpoint: '', name: '' } }, ports, NO_MODEL, toolbox, new Calibration(), send);
}

export async function runShortcut(
  turn: Turn,
  { shortcut, tool, arguments: values }: ShortcutMatch,
): Promise<DoneReason> {
  turn.emit({ type: 'shortcut', name: shortcut.name });
  await execute(turn, [{ tool, arguments: values }], 1);
  const { status } = turn.calls.at(-1) as ToolPart;
  if (status.state === 'failed')
    throw badInput(
      msg('common.failedName', { name: tool.name, cause: status.coded?.result ?? clip(status.result, 1000) }),
    );
  if (status.state === 'invalid')
    throw badInput(msg('shortcuts.didNotRun', { name: tool.name, cause: msgIn(status, 'fault') }));
  if (status.state !== 'done') {
    const text = msg('shortcuts.notApprovedDidNot', { name: escapeLine(tool.name) });
    turn.emit({ type: 'text', text: translate(text) });
    return 'answered';
  }
  const stored = status.callId ? await turn.ports.tools.result(status.callId) : undefined;
  const result = stored ?? { content: [{ type: 'text', text: status.result }] };
  turn.emit({ type: 'text', text: answerFor(shortcut.answer, values, result) });
  return 'answered';
}
