import { isBinaryName } from '../../../shared/changes';
import { excerpt } from '../../../shared/excerpt';
import type { JsonSchema } from '../../../shared/schema';
import { SMALL_RESULT_CHARS } from '../../context/attachments';
import { textAt } from '../../workspace/look';
import { listOf, objectOf, TEXT } from '../structured';
import type { Action, Scene } from './action';
import { applyChanges, editBetween, type LineChange } from './lines';

const MAX_FILES = 4;
const MAX_CHANGES = 20;
const [TOP, END] = ['(top)', '(end)'];

const PROMPT = `Give the changes that the request asks for, and no others, as {"file": "…", "lines": [ … ]}. Each is one of:
{"change": "an existing line", "to": "the whole corrected line"}
{"delete": "an existing line"}
{"add": "a new line, written like the others", "below": "an existing line or ${END}"}
{"move": "an existing line", "over": "the line that it must come before"}`;

interface Editable {
  path: string;
  text: string;
  /** How the model names each line that it may touch. */
  lines: Map<string, number>;
  numbered: boolean;
}

async function editable({ turn }: Scene, path: string): Promise<Editable | undefined> {
  const text = isBinaryName(path) ? undefined : await textAt(turn, path);
  if (text === undefined) return undefined;
  const seen = new Set(excerpt(text, SMALL_RESULT_CHARS, { query: turn.current.question }).split('\n'));
  const isWhole = text.length <= SMALL_RESULT_CHARS;
  const all = text
    .split('\n')
    .flatMap((line, at) => (line.trim() && (isWhole || seen.has(line)) ? [[line.trim(), at] as const] : []));
  const shown = all.slice(0, SMALL_RESULT_CHARS / 10);
  // Lines that are alike can be told apart only by their numbers.
  const numbered = new Map(shown).size < shown.length;
  return {
    path,
    text,
    numbered,
    lines: new Map(shown.map(([line, at]) => [numbered ? `${at + 1}: ${line}` : line, at])),
  };
}

function schemaOf({ path, lines }: Editable): JsonSchema {
  const line = { enum: [...lines.keys()] };
  const add = objectOf({ add: TEXT, below: { enum: [...lines.keys(), TOP, END] } });
  const others = [
    objectOf({ change: line, to: TEXT }),
    objectOf({ delete: line }),
    objectOf({ move: line, over: line }),
  ];
  return objectOf({
    file: { enum: [path] },
    lines: listOf({ anyOf: [add, ...(lines.size > 0 ? others : [])] }, MAX_CHANGES),
  });
}

function changeOf({ lines, text, numbered }: Editable, written: Record<string, string>): LineChange {
  const at = (name = ''): number => lines.get(name) ?? -1;
  const bare = (line = ''): string => (numbered ? line.replace(/^\d+: /, '') : line);
  if ('delete' in written || written.to === '') return { kind: 'delete', line: at(written.delete ?? written.change) };
  if ('change' in written) return { kind: 'change', line: at(written.change), text: bare(written.to) };
  if ('move' in written) return { kind: 'move', line: at(written.move), above: at(written.over) };
  const last = text.split('\n').findLastIndex((line) => line.trim());
  return { kind: 'add', below: written.below === END ? last : at(written.below), text: bare(written.add) };
}

export const edit: Action = {
  name: 'edit',
  about: 'change, add, remove or reorder lines inside an existing file',
  changes: true,
  tool: (workspace) => workspace.tool('edit'),
  async form(scene, tool) {
    const found = await Promise.all(scene.files.slice(0, MAX_FILES).map((path) => editable(scene, path)));
    const files = found.filter((file) => file !== undefined);
    if (files.length === 0) return undefined;
    const numbered = files
      .filter((file) => file.numbered)
      .map(({ path, lines }) => `${path}, with line numbers:\n${[...lines.keys()].join('\n')}`);
    return {
      prompt: [...numbered, PROMPT].join('\n\n'),
      schema: { type: 'object', anyOf: files.map(schemaOf) },
      read(values) {
        const file = files.find(({ path }) => path === values.file) as Editable;
        const after = applyChanges(
          file.text,
          (values.lines as Record<string, string>[]).map((one) => changeOf(file, one)),
        );
        if (after === file.text) return { problem: `That leaves ${file.path} as it is.` };
        return [{ tool, values: { path: file.path, edits: [editBetween(file.text, after)] } }];
      },
    };
  },
};
