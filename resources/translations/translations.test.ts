/** What the type check can't see: unused texts, placeholders, and words that bypass the catalogue. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../tests/support/world';
import { en } from './en';
import { LANGUAGE_CODES, LANGUAGES } from './languages';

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
const PLURAL = /_(zero|one|two|few|many|other)$/;
const textsOf = (catalog) =>
  new Map(
    Object.entries(catalog).flatMap(([area, texts]) =>
      Object.entries(texts).map(([name, text]) => [`${area}.${name}`, text]),
    ),
  );
const english = textsOf(en);

test('every text is used', () => {
  const written = new Set(nodes.filter(ts.isStringLiteralLike).map(({ text }) => text));
  const verdicts = ['changes.changed', 'changes.notChanged', 'changes.mayHaveChanged'];
  const unused = [...english.keys()].filter((code) => !written.has(code.replace(PLURAL, '')));
  expect(unused.sort()).toEqual(verdicts.sort());
});

test.each(LANGUAGE_CODES)('%s has the placeholders of the English', async (language) => {
  const placeholders = (text = '') => String([...new Set(text.match(/\{\{.*?\}\}/g))].sort());
  const texts = [...textsOf(await LANGUAGES[language].load())];
  const wrong = texts.filter(([code, text]) => {
    const original = english.get(code.replace(PLURAL, ''));
    return !text || !original || placeholders(text) !== placeholders(original);
  });
  expect(wrong).toEqual([]);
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
