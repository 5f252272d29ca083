/** What makes a rule valid, for the file and the Settings tab alike. */
import { z } from 'zod';
import { CodedError } from '../../src/shared/errors';
import { msg, msgOfIssue, type Msg, type PlainCode } from '../../src/shared/i18n';
import { isObject } from '../../src/shared/json';
import { choicesIn, GROUP, SLOT, SLOT_TYPES, slotsIn, type Shortcut } from '../../src/shared/shortcuts';
import { parseTemplate } from '../../src/shared/shortcut-template';
import { clip, words } from '../../src/shared/text';

const MAX_PHRASES = 500;
const MAX_PHRASE_CHARS = 500;

const text = z
  .string({ error: 'shortcuts.mustBeText' satisfies PlainCode })
  .trim()
  .min(1, 'common.isEmpty' satisfies PlainCode);
const list = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(text.max(MAX_PHRASE_CHARS, 'shortcuts.phraseTooLong' satisfies PlainCode), {
    error: 'shortcuts.mustListTexts' satisfies PlainCode,
  }),
);
const object = <T extends z.ZodType>(values: T): z.ZodRecord<z.ZodString, T> =>
  z.record(z.string(), values, { error: 'shortcuts.mustObject' satisfies PlainCode });

const RULE = z.strictObject({
  name: text.max(200, 'shortcuts.nameTooLong' satisfies PlainCode),
  phrases: list,
  server: text.optional(),
  tool: text,
  arguments: object(z.unknown()).optional(),
  slots: object(
    z.strictObject({
      words: list.optional(),
      values: object(z.unknown()).optional(),
      except: list.optional(),
      type: z.enum(SLOT_TYPES).optional(),
    }),
  ).optional(),
  answer: z.string({ error: 'shortcuts.mustBeText' satisfies PlainCode }).optional(),
  disabled: z.boolean({ error: 'shortcuts.mustTrueFalse' satisfies PlainCode }).optional(),
});

function checkPhrase(phrase: string, { slots = {} }: Shortcut): void {
  const fail = (fault: Msg): never => {
    throw new CodedError(msg('shortcuts.phrase', { phrase: clip(phrase, 60), fault }));
  };
  const isOptional = (group: string): boolean => choicesIn(group).some((choice) => words(choice).length === 0);
  const required = phrase.replace(GROUP, (group) => (isOptional(group) ? ' ' : ' word '));
  if (/[[\]|]/.test(required)) fail(msg('shortcuts.bracketBarNot'));
  const pieces = required.split(SLOT).filter((_, index) => index % 2 === 0);
  const names = slotsIn(phrase);
  const isOpen = (name = ''): boolean => !slots[name]?.words?.length;
  if (pieces.some((piece) => /[{}]/.test(piece))) fail(msg('shortcuts.braceNotPartSlot'));
  if (new Set(names).size < names.length) fail(msg('shortcuts.sameSlotTwice'));
  if (words(pieces.join(' ')).length === 0 && names.every(isOpen)) fail(msg('shortcuts.needsWordOwnWould'));
  if (names.some((name, at) => at > 0 && words(pieces[at] ?? '').length === 0 && isOpen(name) && isOpen(names[at - 1])))
    fail(msg('shortcuts.needsWordBetween'));
}

/** Throws an error whose message completes "The shortcut can't be saved: …". */
export function parseRule(raw: unknown): Shortcut {
  if (!isObject(raw)) throw new CodedError(msg('shortcuts.mustObjectNamePhrases'));
  const given = Object.entries(raw).filter(
    ([key, value]) => key !== 'example' && value !== null && value !== undefined && value !== '',
  );
  const parsed = RULE.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const faults = parsed.error.issues.slice(0, 3).map((issue) => {
      if (issue.code === 'unrecognized_keys')
        return msg('shortcuts.notKnownField', { path: [...issue.path, issue.keys[0]].join('.') });
      const isMissing = !given.some(([key]) => key === issue.path[0]);
      const fault =
        issue.code === 'invalid_value'
          ? msg('shortcuts.mustOne', { names: issue.values.join(', ') })
          : msgOfIssue(issue.message);
      return msg('shortcuts.fieldFault', {
        field: issue.path.join('.'),
        fault: isMissing ? msg('shortcuts.isMissing') : fault,
      });
    });
    throw new CodedError(faults.reduce((first, second) => msg('common.both', { first, second })));
  }
  const rule = parsed.data;
  if (rule.phrases.length === 0 || rule.phrases.length > MAX_PHRASES)
    throw new CodedError(msg('shortcuts.needsPhrases', { maxPhrases: MAX_PHRASES }));
  for (const phrase of rule.phrases) checkPhrase(phrase, rule);
  parseTemplate(rule.answer ?? '');
  return rule;
}
