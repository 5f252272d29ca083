/** A write or an edit is looked at before the user is asked to approve it. Each fault goes back to the model once. */
import { noticeOf } from '../../shared/chat';
import { msg, type Msg } from '../../shared/i18n';
import { isJson } from '../../shared/json';
import { clip, filledLines, stems } from '../../shared/text';
import type { Turn } from '../turn';
import { textAt } from '../workspace/quiet-calls';
import type { CheckedCall } from '../tools/check-call';

const LEFT_OUT = /\[[^\]\n]*\d[^\]\n]* left out\]/;
const MAX_QUOTED = 6;
const MAX_COMPARED = 300;

function isAlike(a: string, b: string): boolean {
  const [mine, theirs] = [new Set(stems(a)), new Set(stems(b))];
  return [...mine].filter((stem) => theirs.has(stem)).length * 2 >= Math.max(1, mine.size);
}

/** The lines that are gone with nothing in their place, and that share no word of their own with the request. */
function droppedLines(before: string, after: string, request: string): string[] {
  const [old, now] = [filledLines(before), filledLines(after)];
  const [had, has] = [new Set(old), new Set(now)];
  const added = now.filter((line) => !had.has(line)).slice(0, MAX_COMPARED);
  const gone = old.filter((line) => {
    if (has.has(line)) return false;
    const successor = added.findIndex((other) => isAlike(line, other));
    return successor < 0 || !added.splice(successor, 1);
  });
  // As many lines or more in other words is a translation or a rewording.
  if (gone.length <= added.length) return [];
  const asked = new Set(stems(request).filter((stem) => stem.length > 3 || /\d/.test(stem)));
  return gone.filter((line) => !stems(line).some((stem) => asked.has(stem)));
}

interface Edit {
  oldText: string;
  newText: string;
}

/** Undefined when the outcome can't be told from here. The tool then reports for itself. */
function outcomeOf(before: string, { content, edits }: { content?: string; edits?: Edit[] }): string | undefined {
  let text = before;
  for (const { oldText, newText } of edits ?? []) {
    if (!text.includes(oldText)) return undefined;
    text = text.replace(oldText, () => newText);
  }
  return content ?? text;
}

async function faultOf(turn: Turn, call: CheckedCall): Promise<Msg | undefined> {
  const role = call.tool && turn.workspace?.roleOf(call.tool);
  if (call.fault !== undefined || (role !== 'write' && role !== 'edit')) return undefined;
  const path = turn.workspace?.relative(String(call.arguments.path)) ?? '';
  const before = await textAt(turn, path);
  const after = before && outcomeOf(before, call.arguments);
  if (!before || after === undefined) return undefined;
  if (after.trim() === before.trim() && turn.mayRetry(`unchanged ${path}`))
    return msg('tools.editChangesNothing', { path });
  // Binary data in a file reaches the model as a note, which must not take the data's place.
  if (LEFT_OUT.test(after) && !LEFT_OUT.test(before)) return msg('tools.wouldReplaceData', { path });
  if (isJson(before) && !isJson(after) && turn.mayRetry(`json ${path}`)) return msg('tools.wouldBreakJson', { path });
  // An edit quotes what it removes, so nothing goes by being forgotten.
  const dropped = role === 'write' ? droppedLines(before, after, turn.current.question) : [];
  if (dropped.length === 0) return undefined;
  const lines = dropped.slice(0, MAX_QUOTED).map((line) => clip(line, 120));
  if (turn.mayRetry(`dropped ${path}`))
    return msg('tools.wouldDropLines', { count: dropped.length, path, lines: lines.join('\n') });
  turn.emit(noticeOf(msg('tools.linesLeftOut', { path, count: dropped.length })));
  return undefined;
}

export async function checkRewrites(turn: Turn, calls: CheckedCall[]): Promise<CheckedCall[]> {
  const checked: CheckedCall[] = [];
  for (const call of calls) {
    const fault = await faultOf(turn, call);
    checked.push(fault ? { ...call, name: call.tool?.name ?? '', fault } : call);
  }
  return checked;
}
