/** Between what is typed in a shortcut's form and its rule. What wasn't touched comes back exactly as it was. */
import { repairArguments } from '../../ai/calls/repair';
import type { JsonObject } from '../../shared/json';
import type { JsonSchema } from '../../shared/schema';
import { slotsIn, type Shortcut, type SlotRule } from '../../shared/shortcuts';

export interface SlotForm {
  type?: SlotRule['type'];
  words: string;
  except: string;
  values: string;
}

export interface RuleForm extends Pick<Shortcut, 'name' | 'server' | 'tool'> {
  phrases: string;
  fixed: Record<string, string>;
  slots: Record<string, SlotForm>;
  answer: string;
}

export const EMPTY_SLOT: SlotForm = { words: '', except: '', values: '' };

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
const unlessEmpty = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);

function slotFormOf({ type, words = [], except = [], values = {} }: SlotRule = {}): SlotForm {
  return {
    type,
    words: words.join('\n'),
    except: except.join('\n'),
    values: Object.entries(values)
      .map(([word, value]) => `${word} = ${textOf(value)}`)
      .join('\n'),
  };
}

export function formOf({
  name,
  server,
  tool,
  phrases,
  arguments: fixed = {},
  slots = {},
  answer = '',
}: Shortcut): RuleForm {
  return {
    name,
    server,
    tool,
    answer,
    phrases: phrases.join('\n'),
    fixed: Object.fromEntries(Object.entries(fixed).map(([key, value]) => [key, textOf(value)])),
    slots: Object.fromEntries(Object.entries(slots).map(([key, rule]) => [key, slotFormOf(rule)])),
  };
}

export function slotNamesOf(form: RuleForm): string[] {
  return [...new Set(slotsIn(form.phrases))];
}

/** `start` is the rule that the form was made from, and `schema` its tool's, where that is known. */
export function ruleOf(form: RuleForm, start: Shortcut, schema: JsonSchema = {}): Shortcut {
  const typed = (key: string, text: string, old: unknown): unknown => {
    if (old !== undefined && textOf(old) === text) return old;
    return slotsIn(text).length > 0
      ? text
      : ((repairArguments({ arguments: { [key]: text } }, schema) as JsonObject)[key] ?? text);
  };
  const slotOf = (key: string): SlotRule => {
    const { type, words, except, values } = form.slots[key] ?? EMPTY_SLOT;
    const old = start.slots?.[key]?.values;
    const pairs = linesOf(values).map((line) => {
      const [word = '', value = word] = line.split(/\s*=\s*(.*)/);
      return [word, typed(key, value, old?.[word])];
    });
    const rule = {
      type,
      words: unlessEmpty(linesOf(words)),
      except: unlessEmpty(linesOf(except)),
      values: unlessEmpty(Object.fromEntries(pairs) as JsonObject),
    };
    return Object.fromEntries(Object.entries(rule).filter(([, value]) => value !== undefined));
  };
  const fixed = Object.entries(form.fixed)
    .filter(([key, text]) => text !== '' || start.arguments?.[key] === '')
    .map(([key, text]) => [key, typed(key, text, start.arguments?.[key])]);
  const slots = slotNamesOf(form).flatMap((key) => (unlessEmpty(slotOf(key)) ? [[key, slotOf(key)]] : []));
  return {
    name: form.name,
    phrases: linesOf(form.phrases),
    server: form.server,
    tool: form.tool,
    arguments: unlessEmpty(Object.fromEntries(fixed) as JsonObject),
    slots: unlessEmpty(Object.fromEntries(slots) as Record<string, SlotRule>),
    answer: form.answer || undefined,
    disabled: start.disabled,
  };
}
