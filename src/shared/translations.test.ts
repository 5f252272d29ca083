/** Keeps the Spanish catalogue and the source in step. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import catalog from '../../resources/translations/es.json';
import { ROOT } from '../../tests/support/world';
import { patternOf } from './sentence-pattern';
import { formsOf } from './translator';

// An import would send its megabytes through Vite.
const ts = createRequire(import.meta.url)('typescript');
const nodes = ['src', 'electron']
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(top, path)))
  .filter((path) => /(?<!\.test|\.d)\.tsx?$/.test(path))
  .flatMap((path) => {
    const found = [];
    const visit = (node) => void (found.push(node), ts.forEachChild(node, visit));
    visit(ts.createSourceFile(path, readFileSync(join(ROOT, path), 'utf8'), ts.ScriptTarget.Latest, true));
    return found;
  });
const placed = (node) => `${node.getSourceFile().fileName}: ${node.getText().trim()}`;
const calls = nodes.filter((node) => ts.isCallExpression(node) && node.expression.getText() === 't');
const { screens, ...finished } = catalog;
const pairs = Object.values(catalog).flatMap((section) => Object.entries(section));

test('t() is given a literal', () => {
  expect(calls.filter(({ arguments: [text] }) => !ts.isStringLiteralLike(text)).map(placed)).toEqual([]);
});

test('"screens" has every text of t(), and no other', () => {
  const used = new Set(calls.map(({ arguments: [text] }) => text.text));
  expect({
    missing: [...used].filter((text) => !Object.hasOwn(screens, text)),
    unused: Object.keys(screens).filter((text) => !used.has(text)),
  }).toEqual({ missing: [], unused: [] });
});

test('a translation has the placeholders and plural forms of its English', () => {
  const shapeOf = (text) => JSON.stringify(formsOf(text).map((form) => patternOf(form).names.sort()));
  expect(pairs.filter(([english, own]) => !own || shapeOf(english) !== shapeOf(own))).toEqual([]);
});

test('a name that starts a sentence stays at its start, since the sentence may be found in the middle of the name', () => {
  const leading = (text) => /^\{\{(?!count)\w+\}\}/.exec(text)?.[0] ?? '';
  const sentences = Object.entries({ ...catalog.messages, ...catalog.ours });
  expect(sentences.filter(([english, own]) => !own.startsWith(leading(english)))).toEqual([]);
});

test('the English that told() looks for can still be put together from literals in the source', () => {
  const clausesOf = (text) =>
    text
      .split(/\{\{?[\w ]+\}\}?|\$\d|[.,:;!?()\n]/)
      .map((clause) => (clause.match(/[\p{L}']+/gu) ?? []).map((word) => word.replace(/s$/, '')))
      .filter((words) => words.length > 0);
  const written = new Set(
    nodes
      .filter((node) => (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) && !calls.includes(node.parent))
      .flatMap(({ text }) => clausesOf(text).map((words) => words.join(' '))),
  );
  const isWritten = (words) =>
    words.length === 0 ||
    words.some((_, at) => written.has(words.slice(0, at + 1).join(' ')) && isWritten(words.slice(at + 1)));
  const keys = Object.values(finished).flatMap((section) => Object.keys(section));
  expect(keys.filter((key) => !formsOf(key).flatMap(clausesOf).every(isWritten))).toEqual([]);
});

test('no screen has words outside t()', () => {
  const SHOWN = /^(aria-label|label|title|placeholder|alt|hint|header|tooltip|text)$/;
  const THE_SAME_EVERYWHERE =
    /Wrenchy|Ollama|Hugging Face|Esc|Ctrl\+Enter|top_[kp]|Authorization: Bearer|npx .*|\w+ = \w+|\S+[/=:]\S+/g;
  const literalsOf = (node) => {
    if (ts.isJsxText(node) || ts.isStringLiteralLike(node)) return [node];
    if (ts.isTemplateExpression(node)) return [node.head, ...node.templateSpans.map(({ literal }) => literal)];
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literalsOf);
    if (ts.isBinaryExpression(node) && /&&|\|\||\?\?/.test(node.operatorToken.getText())) return literalsOf(node.right);
    return (ts.isJsxExpression(node) || ts.isParenthesizedExpression(node)) && node.expression
      ? literalsOf(node.expression)
      : [];
  };
  const shown = nodes.flatMap((node) => {
    if (ts.isJsxElement(node) || ts.isJsxFragment(node)) return [...node.children];
    return ts.isJsxAttribute(node) && SHOWN.test(node.name.getText()) ? (node.initializer ?? []) : [];
  });
  const bare = shown.flatMap(literalsOf).filter(({ text }) => /\p{L}{2}/u.test(text.replace(THE_SAME_EVERYWHERE, '')));
  expect(bare.map(placed)).toEqual([]);
});
