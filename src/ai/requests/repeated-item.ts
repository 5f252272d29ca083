/** At temperature 0, a small model that has listed all there is often starts over instead of closing the list. */
import { canonical, isObject, parseJson, type JsonObject } from '../../shared/json';
import { validate, type JsonSchema } from '../../shared/schema';

/** The form up to the item that it has just repeated, if that is in its last field and the form is whole without it. */
export function beforeRepeat(partial: string, schema: JsonSchema): JsonObject | undefined {
  if (!/["}]\s*,?\s*[{"]?$/.test(partial)) return undefined;
  const form = parseJson(`${partial.replace(/\s*,\s*[{"]?$/, '')}]}`);
  const items = isObject(form) ? Object.values(form).at(-1) : undefined;
  if (!isObject(form) || !Array.isArray(items)) return undefined;
  const last = canonical(items.pop());
  return items.some((item) => canonical(item) === last) && validate(schema, form).length === 0 ? form : undefined;
}
