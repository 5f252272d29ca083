/** What makes a rule valid, for the file and the Settings tab alike. */
import { z } from 'zod';
import { isObject } from '../../src/shared/json';
import { choicesIn, GROUP, SLOT, SLOT_TYPES, slotsIn, type Shortcut } from '../../src/shared/shortcuts';
import { parseTemplate } from '../../src/shared/shortcut-template';
import { clip, words } from '../../src/shared/text';

const MAX_PHRASES = 500;
const MAX_PHRASE_CHARS = 500;

const text = z.string({ error: 'must be text' }).trim().min(1, 'is empty');
const list = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(text.max(MAX_PHRASE_CHARS, `is longer than ${MAX_PHRASE_CHARS} characters`), {
    error: 'must be a list of texts',
  }),
);
const object = <T extends z.ZodType>(values: T): z.ZodRecord<z.ZodString, T> =>
  z.record(z.string(), values, { error: 'must be an object' });

const RULE = z.strictObject({
  name: text.max(200, 'is longer than 200 characters'),
  phrases: list,
  server: text.optional(),
  tool: text,
  arguments: object(z.unknown()).optional(),
  slots: object(
    z.strictObject({
      words: list.optional(),
      values: object(z.unknown()).optional(),
      except: list.optional(),
      type: z.enum(SLOT_TYPES, `must be one of ${SLOT_TYPES.join(', ')}`).optional(),
    }),
  ).optional(),
  answer: z.string({ error: 'must be text' }).optional(),
  disabled: z.boolean({ error: 'must be true or false' }).optional(),
});

function checkPhrase(phrase: string, { slots = {} }: Shortcut): void {
  const fail = (fault: string): never => {
    throw new Error(`the phrase "${clip(phrase, 60)}" ${fault}`);
  };
  const isOptional = (group: string): boolean => choicesIn(group).some((choice) => words(choice).length === 0);
  const required = phrase.replace(GROUP, (group) => (isOptional(group) ? ' ' : ' word '));
  if (/[[\]|]/.test(required))
    fail(
      'has a bracket or bar that is not part of (this|that) or [optional]. These hold words, not slots or each other',
    );
  const pieces = required.split(SLOT).filter((_, index) => index % 2 === 0);
  const names = slotsIn(phrase);
  const isOpen = (name = ''): boolean => !slots[name]?.words?.length;
  if (pieces.some((piece) => /[{}]/.test(piece))) fail('has a brace that is not part of a slot such as {q}');
  if (new Set(names).size < names.length) fail('has the same slot twice');
  if (words(pieces.join(' ')).length === 0 && names.every(isOpen))
    fail('needs a word of its own, or it would match any message');
  if (names.some((name, at) => at > 0 && words(pieces[at] ?? '').length === 0 && isOpen(name) && isOpen(names[at - 1])))
    fail('needs a word between its slots, or a word list for one of them');
}

/** Throws an error whose message completes "The shortcut can't be saved: …". */
export function parseRule(raw: unknown): Shortcut {
  if (!isObject(raw)) throw new Error('it must be an object with a "name", "phrases" and a "tool"');
  const given = Object.entries(raw).filter(
    ([key, value]) => key !== 'example' && value !== null && value !== undefined && value !== '',
  );
  const parsed = RULE.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const faults = parsed.error.issues.slice(0, 3).map((issue) => {
      if (issue.code === 'unrecognized_keys')
        return `"${[...issue.path, issue.keys[0]].join('.')}" is not a known field`;
      const isMissing = !given.some(([key]) => key === issue.path[0]);
      return `"${issue.path.join('.')}" ${isMissing ? 'is missing' : issue.message}`;
    });
    throw new Error(faults.join(', and '));
  }
  const rule = parsed.data;
  if (rule.phrases.length === 0 || rule.phrases.length > MAX_PHRASES)
    throw new Error(`it needs from 1 to ${MAX_PHRASES} phrases`);
  for (const phrase of rule.phrases) checkPhrase(phrase, rule);
  parseTemplate(rule.answer ?? '');
  return rule;
}
