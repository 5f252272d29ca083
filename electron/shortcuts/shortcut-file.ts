import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from 'jsonc-parser';
import { badInput, CodedError, msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes, type Msg } from '../../src/shared/i18n';
import type { Shortcut, ShortcutList } from '../../src/shared/shortcuts';
import { writeAtomically } from '../system/files';
import { JsoncText, lineAt, parseJsonc, readSource } from '../system/jsonc';
import { parseRule } from './rule';

const EMPTY = '{\n  "shortcuts": []\n}\n';
const MAX_PROBLEMS = 50;

function nameOf(node: Node): string | undefined {
  const name: unknown = findNodeAtLocation(node, ['name'])?.value;
  return typeof name === 'string' ? name.trim() : undefined;
}

/** `shortcuts.json`. Every use reads it anew, and an edit changes only what differs, so comments survive. */
export class ShortcutFile {
  private readonly label: string;

  constructor(
    readonly path: string,
    private readonly examples: () => ShortcutList['shortcuts'] = () => [],
  ) {
    this.label = basename(path);
  }

  /** The rules, and where their list is: under "shortcuts", or the whole file. */
  private rulesIn(source: string): { at: JSONPath; nodes: Node[] } {
    const root = parseJsonc(source, this.label);
    if (root?.type === 'array') return { at: [], nodes: root.children ?? [] };
    const list = root && findNodeAtLocation(root, ['shortcuts']);
    if (!root || list?.type === 'array' || root.children?.length === 0)
      return { at: ['shortcuts'], nodes: list?.children ?? [] };
    throw new WrenchyError('config-invalid', msg('shortcuts.mustHoldList', { label: this.label }));
  }

  /** Never throws: what can't be used is named in `problems`. The user's rules come first. */
  list(): ShortcutList {
    const rules = new Map<string, Shortcut>();
    const problems: Msg[] = [];
    try {
      const source = readSource(this.path);
      for (const node of this.rulesIn(source).nodes) {
        try {
          const rule = parseRule(getNodeValue(node));
          if (rules.has(rule.name)) throw new CodedError(msg('shortcuts.anotherShortcutSameName'));
          rules.set(rule.name, rule);
        } catch (error) {
          if (problems.length >= MAX_PROBLEMS) continue;
          const name = nameOf(node);
          const [file, line] = [this.label, lineAt(source, node.offset)];
          problems.push(
            name
              ? msg('shortcuts.lineShortcut', { file, line, name, cause: msgOf(error) })
              : msg('shortcuts.line', { file, line, cause: msgOf(error) }),
          );
        }
      }
    } catch (error) {
      problems.push(msgOf(error));
    }
    const examples = this.examples().filter(({ name }) => !rules.has(name));
    return { shortcuts: [...rules.values(), ...examples], path: this.path, ...withCodes({ problems }) };
  }

  /** Adds a rule, or changes the one called `previousName`. */
  save(shortcut: Shortcut, previousName?: string): void {
    let rule: Shortcut;
    try {
      rule = parseRule(shortcut);
    } catch (error) {
      throw badInput(msg('shortcuts.shortcutCannotSaved', { cause: msgOf(error) }));
    }
    this.edit((names) => {
      if (rule.name !== previousName && names.includes(rule.name))
        throw badInput(msg('shortcuts.alreadyShortcutCalled', { name: rule.name }));
      return previousName !== undefined && names.includes(previousName) ? names.indexOf(previousName) : names.length;
    }, rule);
  }

  remove(name: string): void {
    this.edit((names) => {
      if (names.includes(name)) return names.indexOf(name);
      const example = this.examples().find((rule) => rule.name === name)?.example;
      throw new WrenchyError(
        'bad-input',
        example ? msg('shortcuts.comesExample', { name, example }) : msg('shortcuts.noShortcutCalled', { name }),
      );
    }, undefined);
  }

  ensureExists(): void {
    if (!existsSync(this.path)) writeAtomically(this.path, EMPTY);
  }

  /** A file that doesn't parse throws and is left alone. */
  private edit(choose: (names: (string | undefined)[]) => number, rule: Shortcut | undefined): void {
    const source = readSource(this.path);
    const { at, nodes } = this.rulesIn(source);
    const draft = new JsoncText(source, this.label);
    if (!draft.nodeAt([])) draft.text = source.trim() === '' ? EMPTY : `${source.trimEnd()}\n${EMPTY}`;
    draft.set([...at, choose(nodes.map(nameOf))], rule);
    this.rulesIn(draft.text);
    writeAtomically(this.path, draft.text);
  }
}
