/** A small model lists "update the file" or "leave the rest" as a change of its own, and then makes one up for it. */
import { filledLines, stems } from '../../../shared/text';
import { isClose } from '../../workspace/file-samples';
import type { Editable } from './edit-form';
import type { LineChange } from './edit-lines';
import { mayName } from './namesakes';

/**
 * The changes of the wishes that have ground: a word or a figure of the message or the wish that few lines have and
 * no earlier change has used, or a line that weighs as much as any. Where no wish has, there is no telling, and all stay.
 */
export function withoutIdleWishes(file: Editable, wishes: [string, LineChange[]][], message: string): LineChange[] {
  const lines = file.text.split('\n');
  const held = filledLines(file.text).map((line) => new Set(stems(line)));
  const isTelling = (stem: string): boolean =>
    (mayName(stem) || /\d/.test(stem)) && held.filter((own) => own.has(stem)).length <= Math.max(1, held.length / 2);
  const weights = [...(file.entries?.values() ?? [])].map(({ weight }) => weight);
  const stemsOf = (change: LineChange): string[] =>
    stems(`${'line' in change ? lines[change.line] : ''} ${'text' in change ? change.text : ''}`);
  const grounded = wishes.map(([wish, changes], at) => {
    const spent = wishes.slice(0, at).flatMap(([, earlier]) => earlier.flatMap(stemsOf));
    const said = stems(`${message} ${wish}`).filter((stem) => isTelling(stem) && !spent.includes(stem));
    return changes.some((change) => {
      if (change.kind === 'replace' || change.kind === 'order') return true;
      const weight = 'line' in change ? file.entries?.get(change.line)?.weight : undefined;
      const weighsMuch = weight !== undefined && isClose(weight, Math.max(...weights));
      return weighsMuch || stemsOf(change).some((stem) => said.includes(stem));
    });
  });
  // What is asked of every line names none.
  const isIdle = (at: number): boolean => at > 0 && !grounded[at] && grounded.includes(true) && !file.isThorough;
  return wishes.flatMap(([, changes], at) => (isIdle(at) ? [] : changes));
}
