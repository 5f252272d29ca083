/** The format of a new file, and the call that writes it. */
import Papa from 'papaparse';
import { isBinaryName } from '../../../shared/changes';
import { noticeOf, textIn } from '../../../shared/chat';
import { extensionOf, withoutExtension } from '../../../shared/file-types';
import { msg } from '../../../shared/i18n';
import { escapeLine, markdownTable } from '../../../shared/markdown';
import { baseName, fold } from '../../../shared/text';
import type { Tool } from '../../../shared/tools';
import { warnOfUnsourced } from '../../checks/answer';
import { productsIn, referenceTo } from '../../tools/references';
import { parentOf } from '../../workspace/workspace';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { onlySaves, productAmong } from './create-from-result';
import { joinPath, type Call, type Scene } from './action';
import { BLANK, textFor } from './create-text';

const UNSAID = 'none';
const FORMAT = 'Which type of file does the message ask for, and what is a good short name for it?';
const FORMATS: Record<string, [type: string, name: string]> = {
  'write the landlord a note about the leak': [UNSAID, 'Note about the leak'],
  'do me a letter to the roofer in Word': ['docx', 'Letter to the roofer'],
  'stick the guests in a spreadsheet, call it party': ['xlsx', 'party'],
  'quiero el resumen en pdf': ['pdf', 'Resumen'],
  'export the contacts as csv': ['csv', 'Contacts'],
  'sum up lease.pdf in a new file': [UNSAID, 'Lease summary'],
  'make a web page of the menu': ['html', 'Menu'],
  'save the fuel graph as a picture': ['png', 'Fuel'],
};

/** Where the message gives no name, the model's own mostly ends in .txt, whatever was asked for. */
export async function withMeantFormat({ turn, plan, workspace }: Scene, path: string): Promise<string> {
  if (extensionOf(path) && fold(turn.current.question).includes(fold(baseName(path)))) return path;
  const examples = Object.entries(FORMATS).map(([message, [type, name]]): Example => [
    `The user's message: ${message}\n${FORMAT}`,
    { file_type: type, name },
  ]);
  const dialogue = Dialogue.apart(turn, plan, examples);
  const form = objectOf({
    file_type: { enum: [...new Set(Object.values(FORMATS).map(([type]) => type))] },
    name: { type: 'string', maxLength: 60 },
  });
  const { file_type: type = UNSAID, name } = (await dialogue.ask(`${dialogue.request}\n${FORMAT}`, form)) ?? {};
  if (type === UNSAID) return path;
  const stem = joinPath(
    parentOf(path),
    withoutExtension(baseName(String(name)))
      .replace(/[:*?"<>|]/g, '')
      .trim() || 'Document',
  );
  // A name that the user did not choose must not replace a file.
  for (let number = 1; ; number++) {
    const free = `${stem}${number > 1 ? ` ${number}` : ''}.${String(type)}`;
    if (!workspace.entries.some((entry) => fold(entry.path) === fold(free))) return free;
  }
}

/** A small model writes a table better as CSV. */
function asTable(text: string): string {
  if (/^\s*\|?[\s:-]+\|[\s|:-]+$/m.test(text)) return text;
  const { data } = Papa.parse<string[]>(text.trim(), { skipEmptyLines: 'greedy' });
  const width = Math.max(...data.map(({ length }) => length));
  return markdownTable(data.map((cells) => Array.from({ length: width }, (_, at) => escapeLine(cells[at] ?? ''))));
}

/** What this turn has made goes in. So does what the turn before has, if the message only wants that saved. */
async function resultFor({ turn }: Scene): Promise<{ markdown: string; isAll: boolean } | undefined> {
  const { parts } = turn.exchanges.at(-2) ?? {};
  const [now, before] = [productAmong(turn, turn.current.parts), productAmong(turn, parts)];
  if (now) return { markdown: referenceTo(now), isAll: true };
  const earlier = before ? referenceTo(before) : textIn(parts ?? []);
  if (!earlier) return undefined;
  const isAll = await onlySaves(turn);
  return isAll || (before && !before.product?.markdown) ? { markdown: earlier, isAll } : undefined;
}

export async function writingOf(scene: Scene, plain: Tool, path: string): Promise<Call | undefined> {
  const { turn, workspace } = scene;
  const tool = workspace.tool('write-document');
  const isSheet = extensionOf(path) === 'xlsx';
  const hasProduct = productsIn(turn).length > 0;
  const result = tool && (isBinaryName(path) || hasProduct) ? await resultFor(scene) : undefined;
  if (tool && result?.isAll && (!isSheet || /result:|\|/.test(result.markdown)))
    return { tool, values: { path, markdown: result.markdown } };
  const text = await textFor(scene, isBinaryName(path) ? `${withoutExtension(path)}.${isSheet ? 'csv' : 'txt'}` : path);
  if (text === undefined) return undefined;
  warnOfUnsourced(turn, text);
  if (!tool || !isBinaryName(path)) return { tool: plain, values: { path, content: text } };
  const blanks = [...new Set(text.match(BLANK))];
  if (blanks.length > 0) turn.emit(noticeOf(msg('engine.blanksLeft', { blanks: blanks.join(', ') })));
  return { tool, values: { path, markdown: isSheet ? asTable(text) : `${text}\n${result?.markdown ?? ''}` } };
}
