/** Reads an order about many files, in English or Spanish. Any word that it can't account for makes it give up. */
import type { JsonObject } from '../../shared/json';
import { baseName, fold, stems, words } from '../../shared/text';
import { EVERY, isKindOfFile, isWholeFolder, namesIn, selectionOf, type Selection } from './file-selection';
import { joinPath, type FolderView } from './folder-view';

export type PlanRequest = { change: 'move-many' | 'delete'; values: JsonObject };

const POLITE = String.raw`(?:(?:please|now|ok|okay|just|hi|hello|hey|also|then|let['’]?s|go ahead and|help me(?: to)?|(?:can|could|would|will) you|i(?: want| need|['’]d like| would like)(?: you)? to|por favor|ahora|puedes|podr[ií]as|quiero|ay[uú]dame a)[\s,!]+)*`;
const VERBS = {
  move: 'move|put|gather|collect|mueve|mover|pon|poner|mete',
  sort: 'sort(?: out)?|organi[sz]e|tidy(?: up)?|clean up|arrange|group|file(?: away)?|ordena|ordenar|organiza|organizar|clasifica|agrupa',
  delete: 'delete|remove|erase|trash|get rid of|throw (?:away|out)|borra|borrar|elimina|eliminar',
};
const ORDER = new RegExp(
  String.raw`^¿?${POLITE}(?:${Object.entries(VERBS)
    .map(([kind, verbs]) => `(?<${kind}>${verbs})`)
    .join('|')})\s+(?<rest>.+)$`,
  'iu',
);
/** "I want my files sorted by type" says "sort my files by type". */
const WISH =
  /^i(?: want| need|['’]d like| would like) (.+?) (?:to be )?(move|put|sort|organi[sz]e|group|delete)(?:e?d)?\b/iu;
/** In "This folder is a mess, tidy it up", the first part only says what "it" is. */
const COMPLAINT = /^(.+?) (?:is|are) (?:\p{L}+ ){0,3}(?:mess|messy|cluttered|untidy)[.,!;:]+ (?:so )?(.+)$/iu;
const GROUPS: Record<string, string> = {
  type: 'type',
  kind: 'type',
  format: 'type',
  tipo: 'type',
  extension: 'extension',
  year: 'year',
  date: 'year',
  ano: 'year',
  fecha: 'year',
  month: 'month',
  mes: 'month',
};
const GROUPING =
  /(?:^|[\s,]+)(?:by|according to|based on|(?:one (?:folder )?)?(?:per|for each)|por|seg[uú]n)\s+(?:(?:their|the|file|su|el)\s+)*(?:file)?(\p{L}+?)s?(?: of file| de archivo)?(?=$|\s+(?:into|in|en)\s)/iu;
const INTO_FOLDERS =
  /(?:^|\s+)(?:into|in|en)\s+(?:(?:separate|different|their own|own|new)\s+)?(?:sub-?)?(?:folders|directories|carpetas)$/iu;
/** In the order in which they are tried. The Spanish "a" is also the English article. */
const TOWARDS = [
  /^(.+?)\s+(?:into|to|under)\s+(.+)$/iu,
  /^(.+?)(?<!\sin)\s+(?:a|al)\s+(.+)$/iu,
  /^(.+)\s+(?:in|en)\s+(.+)$/iu,
];
const TRASH = /^(trash|bin|recycle bin|papelera)$/i;
const POINTING = /\b(these|those|them|estos|estas|esos|esas)\b/i;

const valuesOf = ({ pattern, folder }: Selection): JsonObject => ({ pattern, ...(folder && { folder }) });

function folderIn(text: string, view: FolderView): string | undefined {
  const name = text
    .replace(
      /^(?:(?:the|my|a|an|new|one|(?:sub)?folder|directory|called|named|la|una|nueva|carpeta|llamada)\s+)+/iu,
      '',
    )
    .replace(/\s+(?:sub)?(?:folder|directory)$/i, '')
    .replace(/^["“'`]|["”'`/]+$/g, '');
  const [known] = view.mentions(name).filter(({ start, end }) => start === 0 && end === name.length);
  if (known)
    return known.entries.length === 1 && known.entries[0]?.kind === 'folder' ? known.entries[0].path : undefined;
  const isUnclear =
    /[,;]|\.\s|\b(and|then|but|except|if|unless|not|by|y|pero|(sub)?folders?|carpetas?|it|them|there|order)\b/i;
  return name && stems(name).length <= 3 && !isUnclear.test(name) ? name : undefined;
}

function splitOf(text: string, tries = TOWARDS): [what: string, destination: string] | undefined {
  const [, what, destination] = tries.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  return what && destination ? [what, destination] : undefined;
}

/** With several chosen folders, a new one is made in the one that the files are in. */
function placed(to: string, from: string | undefined, view: FolderView): string {
  const isRooted = view.rootNames.length < 2 || !from || view.at(to.split('/')[0] ?? '');
  return isRooted ? to : joinPath(from.split('/')[0] ?? '', to);
}

function deletionOf(what: string, view: FolderView): PlanRequest | undefined {
  const paths = namesIn(what, view);
  if (paths) return { change: 'delete', values: { paths } };
  const selection = selectionOf(what, view);
  const isVague = selection?.pattern === '*' && !selection.folder && !words(what).some((word) => EVERY.includes(word));
  return selection && !isVague ? { change: 'delete', values: valuesOf(selection) } : undefined;
}

/** "The PDFs to Bills and the photos to Trip": a list of moves, so that it is still one plan. */
function movesOf(text: string, view: FolderView): JsonObject[] | undefined {
  const moves: JsonObject[] = [];
  let open = '';
  for (const piece of text.split(/\s*,\s*(?:and |y )?|\s+(?:and|y)\s+/iu)) {
    const clause = open + piece.replace(new RegExp(`^(?:${VERBS.move}) `, 'iu'), '');
    const [what, destination] = splitOf(clause) ?? [];
    open = what ? '' : `${clause} and `;
    if (!what || !destination) continue;
    const to = folderIn(destination, view);
    const sources = namesIn(what, view) ?? (view.complete ? selectionOf(what, view)?.files : undefined);
    if (!to || !sources || TRASH.test(to)) return undefined;
    for (const source of sources)
      moves.push({ source, destination: joinPath(placed(to, source, view), baseName(source)) });
  }
  return !open && moves.length > 1 ? moves : undefined;
}

function arrangementOf(text: string, sorts: boolean, view: FolderView): PlanRequest | undefined {
  const [grouping, by = ''] = GROUPING.exec(text) ?? [];
  const ungrouped = text.replace(grouping ?? '', '');
  const rest = ungrouped.replace(INTO_FOLDERS, '');
  const isGrouped = grouping !== undefined || rest !== ungrouped;
  // In "sort the files in Taxes", the folder is where they are.
  const [what = rest, destination] = splitOf(rest, TOWARDS.slice(0, sorts || isGrouped ? 2 : 3)) ?? [];
  const to = destination && folderIn(destination, view);
  const groups = isGrouped || (sorts && !destination);
  const group = grouping ? (GROUPS[fold(by)] ?? GROUPS[`${fold(by)}s`]) : 'type';
  if ((destination && !to) || (groups ? !group : !to)) return undefined;
  if (to && TRASH.test(to) && !view.at(to)) return deletionOf(what, view);

  const [only, ...others] = namesIn(what, view) ?? [];
  if (only && (!groups || others.length > 0 || view.at(only)?.kind !== 'folder')) return undefined;
  const selection = only ? undefined : selectionOf(what, view);
  const isWhole = groups && isWholeFolder(what, view);
  const which = only ? { folder: only } : isWhole ? {} : selection && valuesOf(selection);
  const where = to && { to: placed(to, only ?? selection?.folder, view) };
  return which && { change: 'move-many', values: { ...which, ...where, ...(groups && { group_by: group }) } };
}

function orderIn(request: string): Record<string, string | undefined> | undefined {
  if (request.length > 500) return undefined;
  const said = request
    .trim()
    .replace(/(?:[\s,.]+(?:please|for me|thanks|thank you|por favor|gracias))*[.!?\s]*$/iu, '')
    .replace(COMPLAINT, (_, subject: string, order: string) => order.replace(/\b(it|them)\b/i, () => subject))
    .replace(/\b(tidy|clean|sort) (?!up |out )(.+?) (up|out)(?= |$)/iu, '$1 $3 $2')
    .replace(WISH, '$2 $1');
  return ORDER.exec(said)?.groups;
}

/** Whether it reads like an order about many files, understood or not. */
export function isAboutMany(request: string, view: FolderView): boolean {
  const rest = orderIn(request)?.rest ?? '';
  return words(rest).some(isKindOfFile) && view.mentions(rest).every(({ entries }) => entries[0]?.kind === 'folder');
}

/** The model has no action for sorting or for "those files", and would do the nearest thing instead. */
export function needsPlan(request: string, view: FolderView): boolean {
  const { sort, rest = '' } = orderIn(request) ?? {};
  return isAboutMany(request, view) && (sort !== undefined || POINTING.test(rest));
}

/** In a chat that is under way, "those files" are some that were spoken of, and not all of them. */
export function planRequestOf(request: string, view: FolderView, isFollowUp = false): PlanRequest | undefined {
  const order = orderIn(request);
  if (!order?.rest || ((isFollowUp || order.delete) && POINTING.test(order.rest))) return undefined;
  if (order.delete) return deletionOf(order.rest, view);
  const plan = arrangementOf(order.rest, order.sort !== undefined, view);
  const moves = plan || order.sort ? undefined : movesOf(order.rest, view);
  return moves ? { change: 'move-many', values: { moves } } : plan;
}
