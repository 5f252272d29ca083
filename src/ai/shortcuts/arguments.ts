import { msg, type Msg } from '../../shared/i18n';
import { isObject, leaves, type JsonObject } from '../../shared/json';
import { flatten, validate, type JsonSchema } from '../../shared/schema';
import { SLOT, slotsIn, type Shortcut } from '../../shared/shortcuts';
import { clip } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { repairArguments } from '../calls/repair';
import { slotValue } from './slot-value';

/** `narrowSlots`: how many slots would not have taken just any text. */
export type Filled = { arguments: JsonObject; narrowSlots: number } | { doubt: Msg };

/** The rule's fixed arguments and the slots' values, checked against the tool's schema. */
export async function fillArguments(
  rule: Shortcut,
  typed: Map<string, string>,
  tool: Tool,
  now: Date,
): Promise<Filled> {
  const known = new Set(rule.phrases.flatMap(slotsIn));
  const slotsUsedIn = (value: unknown): string[] =>
    leaves(value).flatMap((leaf) => slotsIn(String(leaf)).filter((name) => known.has(name)));
  const placed = slotsUsedIn(rule.arguments);
  const own = [...typed.keys()].filter((name) => !placed.includes(name));
  const written = Object.fromEntries([
    ...own.map((name) => [name, `{${name}}`]),
    // An argument that needs a slot which this phrase lacks is left out.
    ...Object.entries(rule.arguments ?? {}).filter(
      ([key, value]) => !own.includes(key) && slotsUsedIn(value).every((name) => typed.has(name)),
    ),
  ]) as JsonObject;

  const doubts: Msg[] = [];
  const narrow = new Set<string>();
  const valueOf = async (name: string, parameter: string, schema: JsonSchema): Promise<unknown> => {
    const text = typed.get(name) ?? '';
    if (text === '') return void doubts.push(msg('shortcuts.isEmpty', { slot: `{${name}}` }));
    const slot = await slotValue(text, { parameter, schema, rule: rule.slots?.[name] ?? {}, now });
    if ('doubt' in slot)
      return void doubts.push(
        msg('shortcuts.slotDoubt', { value: clip(text, 60), slot: `{${name}}`, doubt: slot.doubt }),
      );
    if (slot.narrow) narrow.add(name);
    return slot.value;
  };
  const fill = async (value: unknown, parameter: string, schema: JsonSchema = {}): Promise<unknown> => {
    if (Array.isArray(value)) return Promise.all(value.map((item) => fill(item, parameter, schema.items)));
    if (isObject(value)) {
      const entries = Object.entries(value).map(async ([key, item]) => [
        key,
        await fill(item, key, schema.properties?.[key]),
      ]);
      return Object.fromEntries(await Promise.all(entries));
    }
    const names = slotsUsedIn(value);
    if (typeof value !== 'string' || names.length === 0) return value;
    if (value.replace(SLOT, '') === '' && slotsIn(value).length === 1)
      return valueOf(names[0] ?? '', parameter, schema);
    const values = await Promise.all(names.map((name) => valueOf(name, parameter, {})));
    return value.replace(SLOT, (all, name: string) => (known.has(name) ? String(values[names.indexOf(name)]) : all));
  };

  const schema = flatten(tool.inputSchema);
  const stray = own.find((name) => !Object.hasOwn(schema.properties ?? {}, name));
  if (stray && schema.properties && !schema.additionalProperties) {
    return {
      doubt: msg('shortcuts.hasNoParameter', {
        name: tool.name,
        stray,
        names: Object.keys(schema.properties).join(', ') || msg('shortcuts.none'),
      }),
    };
  }
  // A fixed argument may have been written as "5" for 5.
  const values = repairArguments({ arguments: await fill(written, '', schema) }, tool.inputSchema) as JsonObject;
  const [doubt] = doubts.length > 0 ? doubts : validate(tool.inputSchema, values);
  return doubt ? { doubt } : { arguments: values, narrowSlots: narrow.size };
}
