/** Reads an order about many files, in English or Spanish. Any word that it can't account for makes it give up. */
import { extensionOf, FILE_TYPES } from '../../shared/file-types';
import type { JsonObject } from '../../shared/json';
import { baseName, fold, stems, words } from '../../shared/text';
import { joinPath, parentOf, type FolderView } from './folder-view';

export type PlanRequest = { change: 'move-many' | 'delete'; values: JsonObject };

const POLITE = String.raw`(?:(?:please|now|ok|okay|just|por favor|ahora|(?:can|could|would|will) you|i want you to|i'd like you to|puedes|podr[ií]as)[\s,]+)*`;
const VERBS = {
  move: 'move|put|mueve|mover|pon|poner|mete',
  sort: 'sort|organi[sz]e|tidy(?: up)?|arrange|group|ordena|ordenar|organiza|organizar|clasifica|agrupa',
  delete: 'delete|remove|erase|trash|borra|borrar|elimina|eliminar',
};
const ORDER = new RegExp(
  String.raw`^¿?${POLITE}(?:${Object.entries(VERBS)
    .map(([kind, verbs]) => `(?<${kind}>${verbs})`)
    .join('|')})\s+(?<rest>.+)$`,
  'iu',
);
const GROUPS: Record<string, string> = {
  type: 'type',
  kind: 'type',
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
  /(?:^|[\s,]+)(?:by|according to|based on|per|por|seg[uú]n)\s+(?:(?:their|the|file|su|el)\s+)*(\p{L}+?)s?(?: of file| de archivo)?(?=$|\s+(?:into|in|en)\s)/iu;
const INTO_FOLDERS =
  /(?:^|\s+)(?:into|in|en)\s+(?:(?:separate|different|their own|own)\s+)?(?:sub-?)?(?:folders|directories|carpetas)$/iu;
const EVERY = words('all every each everything files archivos ficheros todo todos todas documents documentos');
const GRAMMAR = words(
  'the my these those this of and file folder directory here that are loose with whose name names named containing called los las el la mis estos esta de del y archivo carpeta',
);
const WITHIN = words('in from inside en de');

const singular = (word: string): string[] => [word, word.replace(/s$/, ''), word.replace(/es$/, '')];

/** The glob for "all the invoice PDFs in Downloads". */
function selectionOf(text: string, view: FolderView): JsonObject | undefined {
  const folder = view.mentions(text).findLast(({ entries, start }) => {
    const before = words(text.slice(0, start)).filter((word) => !/^(the|my|la|folder|carpeta)$/.test(word));
    return entries.length === 1 && entries[0]?.kind === 'folder' && WITHIN.includes(before.at(-1) ?? '');
  });
  const rest = folder ? `${text.slice(0, folder.start)} ${text.slice(folder.end)}` : text;
  const base = folder?.entries[0]?.path ?? '.';
  const where = folder ? { folder: base } : {};
  const inside = view.files.filter(({ path }) => base === '.' || path.startsWith(`${base}/`));
  const glob = /\S*\*\S*/.exec(rest)?.[0];
  const extensions = new Set<string>();
  const parts: string[] = [];
  const all = words(rest.replace(glob ?? '', ''));
  for (const word of all.filter((other) => ![...EVERY, ...GRAMMAR, ...WITHIN].includes(other))) {
    const type = FILE_TYPES.find((candidate) => singular(word).some((form) => candidate.words.includes(form)));
    const extension = singular(word).find((form) => inside.some(({ path }) => extensionOf(path) === form));
    const part = singular(word).findLast(
      (form) => form.length > 2 && inside.some(({ path }) => words(baseName(path)).includes(form)),
    );
    if (type || extension) for (const one of type?.extensions ?? [extension ?? '']) extensions.add(one);
    else if (part && parts.length === 0) parts.push(part);
    else return undefined;
  }
  if (glob) return extensions.size + parts.length === 0 ? { pattern: glob, ...where } : undefined;
  if (!all.some((word) => EVERY.includes(word) || (/s$/.test(word) && !GRAMMAR.includes(word)))) return undefined;
  const present = [...extensions].filter((one) => inside.some(({ path }) => extensionOf(path) === one));
  const endings = present.length > 0 ? present : [...extensions];
  const isWanted = (path: string): boolean =>
    (extensions.size === 0 || extensions.has(extensionOf(path))) &&
    parts.every((part) => fold(baseName(path)).includes(part));
  const isDeep =
    extensions.size + parts.length > 0 && !inside.some(({ path }) => parentOf(path) === base && isWanted(path));
  const ending = endings.length > 1 ? `.{${endings.join(',')}}` : endings.map((one) => `.${one}`).join('');
  return { pattern: `${isDeep ? '**/' : ''}*${parts.map((part) => `${part}*`).join('')}${ending}`, ...where };
}

/** The entries that a text names, if it says nothing else. */
function namesIn(text: string, view: FolderView): string[] | undefined {
  const mentions = view.mentions(text);
  const rest = mentions.reduceRight((left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`, text);
  const isPlain =
    mentions.length > 0 &&
    mentions.every(({ entries }) => entries.length === 1) &&
    words(rest).every((word) => word === 'files' || GRAMMAR.includes(word));
  // "the files of Taxes" is not the folder itself.
  if (!isPlain || (mentions.some(({ entries }) => entries[0]?.kind === 'folder') && words(rest).includes('files')))
    return undefined;
  return mentions.map(({ entries }) => entries[0]?.path ?? '');
}

function folderIn(text: string, view: FolderView): string | undefined {
  const name = text
    .replace(/^(?:(?:the|my|a|an|new|one|folder|directory|called|named|la|una|nueva|carpeta|llamada)\s+)+/iu, '')
    .replace(/\s+(?:sub)?(?:folder|directory)$/i, '')
    .replace(/^["“'`]|["”'`/]+$/g, '');
  const [known] = view.mentions(name).filter(({ start, end }) => start === 0 && end === name.length);
  if (known)
    return known.entries.length === 1 && known.entries[0]?.kind === 'folder' ? known.entries[0].path : undefined;
  return stems(name).length <= 3 && !/[,;]|\b(and|then|but|except|y|pero|folders?)\b/i.test(name) ? name : undefined;
}

export function planRequestOf(request: string, view: FolderView): PlanRequest | undefined {
  const order =
    request.length < 500 &&
    ORDER.exec(request.trim().replace(/(?:[\s,]+(?:please|for me|por favor))*[.!?\s]*$/iu, ''))?.groups;
  if (!order || !order.rest) return undefined;
  if (order.delete) {
    const paths = namesIn(order.rest, view);
    const values = paths ? { paths } : selectionOf(order.rest, view);
    return values && { change: 'delete', values };
  }
  const [grouping, by = ''] = GROUPING.exec(order.rest) ?? [];
  const ungrouped = order.rest.replace(grouping ?? '', '');
  const rest = ungrouped.replace(INTO_FOLDERS, '');
  const split =
    /^(.+?)\s+(?:into|to|under|a|al)\s+(.+)$/iu.exec(rest) ??
    (order.move ? /^(.+)\s+(?:in|en)\s+(.+)$/iu.exec(rest) : null);
  const [, what = rest, destination] = split ?? [];
  const to = destination && folderIn(destination, view);
  const groups = grouping !== undefined || rest !== ungrouped || (order.sort && !split);
  const group = grouping ? (GROUPS[fold(by)] ?? GROUPS[`${fold(by)}s`]) : 'type';
  if ((split && !to) || (groups ? !group : !to)) return undefined;

  const named = namesIn(what, view);
  if (named && to && !groups) {
    const moves = named.map((source) => ({ source, destination: joinPath(to, baseName(source)) }));
    return moves.length > 1 ? { change: 'move-many', values: { moves } } : undefined;
  }
  const [only = ''] = named ?? [];
  const isWholeFolder =
    groups &&
    words(what).some((word) => /^(folder|directory|carpeta)$/.test(word)) &&
    words(what).every((word) => [...GRAMMAR, ...EVERY, ...WITHIN].includes(word));
  const selection = named
    ? named.length === 1 && view.at(only)?.kind === 'folder' && { folder: only }
    : isWholeFolder
      ? {}
      : selectionOf(what, view);
  return selection
    ? { change: 'move-many', values: { ...selection, ...(to && { to }), ...(groups && { group_by: group }) } }
    : undefined;
}
