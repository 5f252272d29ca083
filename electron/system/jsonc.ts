/** JSON as people write it, with comments and trailing commas, and edits that leave the rest of it alone. */
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  type FormattingOptions,
  type JSONPath,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { canonical, isObject } from '../../src/shared/json';
import { readText } from './text';

const MAX_CONFIG_CHARS = 5_000_000;

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, Msg>> = {
  CommaExpected: msg('config.commaMissingBefore'),
  ColonExpected: msg('config.colonMissing'),
  CloseBraceExpected: msg('config.braceMissing'),
  CloseBracketExpected: msg('config.bracketMissing'),
  PropertyNameExpected: msg('config.nameDoubleQuotesExpected'),
  ValueExpected: msg('config.valueExpected'),
  EndOfFileExpected: msg('config.textAfterLast'),
  UnexpectedEndOfString: msg('config.quoteMissing'),
  UnexpectedEndOfComment: msg('config.commentNotClosed'),
  InvalidEscapeCharacter: msg('config.badEscape'),
  InvalidUnicode: msg('config.badUnicodeEscape'),
  InvalidSymbol: msg('config.notJsonText'),
  InvalidCharacter: msg('config.tabLineBreakStands'),
};

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** The syntax tree, or undefined for a file with nothing in it. */
export function parseJsonc(text: string, label: Msg): Node | undefined {
  const fail = (message: Msg): never => {
    throw new WrenchyError('config-invalid', message);
  };
  if (text.length > MAX_CONFIG_CHARS) fail(msg('config.largerThanMb', { label }));
  if (/(?:[[{]\s*){200}/.test(text)) fail(msg('config.nestedTooDeeply', { label }));
  const errors: ParseError[] = [];
  // Text copied from a web page is often indented with no-break spaces.
  const plain = text.replace(/"(?:[^"\\\n]|\\.)*"|[\u00A0\u200B\uFEFF]/g, (found) =>
    found.length === 1 ? ' ' : found,
  );
  const root = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const code = printParseErrorCode(error.error);
    fail(
      msg('config.lineLabel', {
        label,
        line: lineAt(text, error.offset),
        fault: SYNTAX_FAULTS[code] ?? msg('config.notValidJson', { code }),
      }),
    );
  }
  return root;
}

/** A file that doesn't exist reads as an empty one. */
export function readSource(path: string): string {
  try {
    return existsSync(path) ? readText(path) : '';
  } catch (error) {
    throw new WrenchyError('config-invalid', msg('config.cannotBeRead', { name: basename(path), cause: msgOf(error) }));
  }
}

/** Removes one property or item and its comma. The library's own removal takes the neighbours' comments with it. */
function removeNode(text: string, property: Node): string {
  const scanner = createScanner(text, true);
  const commaAfter = (node: Node | undefined): number => {
    if (!node) return -1;
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
  };
  const siblings = property.parent?.children ?? [];
  const comma = Math.max(commaAfter(property), commaAfter(siblings[siblings.indexOf(property) - 1]));
  const end = property.offset + property.length;
  const ownLine = /^,?[ \t]*\r?\n/.test(text.slice(end))
    ? /\r?\n[ \t]*$/.exec(text.slice(0, property.offset))?.[0]
    : '';
  const start = property.offset - (ownLine?.length ?? 0);
  const edits = [{ offset: start, length: end - start, content: '' }];
  return applyEdits(text, comma < 0 ? edits : [...edits, { offset: comma, length: 1, content: '' }]);
}

/** A text that is being edited. */
export class JsoncText {
  private readonly formattingOptions: FormattingOptions;

  constructor(
    public text: string,
    private readonly label: Msg,
  ) {
    const indent = /^[ \t]+(?=["{])/m.exec(text)?.[0] ?? '  ';
    this.formattingOptions = {
      insertSpaces: indent[0] === ' ',
      tabSize: indent.length,
      eol: text.includes('\r\n') ? '\r\n' : '\n',
    };
  }

  nodeAt(path: JSONPath): Node | undefined {
    const root = parseJsonc(this.text, this.label);
    return root && findNodeAtLocation(root, path);
  }

  /** Changes only what differs. `undefined` removes. */
  set(path: JSONPath, value: unknown): void {
    const node = this.nodeAt(path);
    const old: unknown = node && getNodeValue(node);
    if (canonical(old) === canonical(value)) return;
    if (isObject(old) && isObject(value)) {
      for (const key of Object.keys({ ...value, ...old })) this.set([...path, key], value[key]);
    } else if (value === undefined && node?.parent) {
      this.text = removeNode(this.text, node.parent.type === 'array' ? node : node.parent);
    } else {
      this.text = applyEdits(this.text, modify(this.text, path, value, { formattingOptions: this.formattingOptions }));
    }
  }
}
