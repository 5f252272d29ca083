/** What kind of edit a message asks for. */
import { classify, type Question } from '../classify';
import { glossOf } from '../../requests/dialogue';
import type { Scene } from './action';

export const NAMED = 'change or remove the entries that it names';
export const ADD = 'add a new entry';
export const ORDER = 'reorder the entries';
export const ALL = 'go through the whole file';

const SCOPE: Question<string> = {
  key: 'wants',
  text: 'What does it want done in the file?',
  examples: {
    'got the milk n eggs already, cross em off': NAMED,
    'paid the plumber 80 quid on 4 may, stick it in my expenses': ADD,
    'pon todo en mayúsculas': ALL,
    'the car should come before the fence': ORDER,
    'omar said yes to the party, update it': NAMED,
    'double every amount': ALL,
    'der Wecker soll um halb 8 klingeln': NAMED,
    'clear out whatever has been ticked': ALL,
    'we need eggs too': ADD,
    'my cv has a few slips in the grammar, put them right': ALL,
  },
};

/** News about an entry reads like a new one. The plan's verb tells them apart. */
export function scopeOf({ turn, plan }: Scene): Promise<string | undefined> {
  return classify(
    turn,
    plan,
    SCOPE,
    plan && !glossOf(turn, plan) ? `(In short: ${plan.about})\n${SCOPE.text}` : undefined,
  );
}
