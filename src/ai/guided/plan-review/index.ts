/** A small model often plans the wrong action, so a doubtful plan gets second opinions before anything is done. */
import type { Turn } from '../../turn';
import { create, saveResult } from '../actions/create';
import { edit } from '../actions/edit';
import { move } from '../actions/move';
import { agendaOf, surelyChanges, type Job } from '../agenda';
import type { Plan } from '../plan';
import { onlySaves, productAmong } from '../actions/create-from-result';
import { withRealLanguage } from './language';
import { withMeantAction } from './mistaken-action';
import { onlyAsks, withNewsNoted } from './question-or-change';
import { hasSpareEdit, spareNaming } from './spare-steps';
import { withPartsEdited } from './whole-or-part';

/** The plan as it is to be carried out, with its jobs. */
export async function reconsidered(turn: Turn, written: Plan, menu: Map<string, Job['by']>): Promise<[Plan, Job[]]> {
  const jobsOf = (plan: Plan): Job[] => agendaOf(plan, menu, turn.current.question);
  const mayOnlySave =
    menu.has(create.name) && written.do.includes(create.name) && productAmong(turn, turn.exchanges.at(-2)?.parts);
  if (mayOnlySave && (await onlySaves(turn))) return [written, [{ by: saveResult, wishes: [written.about], steps: 1 }]];
  let plan = await withRealLanguage(turn, written);
  if (menu.has(edit.name)) plan = await withNewsNoted(turn, plan);
  const planned = jobsOf(plan);
  turn.thoughtOfChange ||= planned.some(({ by }) => surelyChanges(by));
  if (await onlyAsks(turn, plan, planned)) {
    // An answer that speaks of changes is then no reason to plan one.
    turn.spendRetry('changed');
    return [plan, planned.filter(({ by }) => !surelyChanges(by))];
  }
  plan = await withPartsEdited(turn, plan);
  if (menu.has(move.name)) plan = await withMeantAction(turn, plan);
  const spare = await spareNaming(turn, plan, jobsOf(plan));
  const agenda = jobsOf(plan).filter(({ by }) => by !== spare);
  return [plan, (await hasSpareEdit(turn, plan, agenda)) ? agenda.filter(({ by }) => by !== edit) : agenda];
}
