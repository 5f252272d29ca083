/** Reads which files a phrase means, in English or Spanish. Any word that it can't account for makes it give up. */
import { extensionOf, FILE_TYPES } from '../../shared/file-types';
import { baseName, escapeRegExp, fold, words } from '../../shared/text';
import { parentOf, type FolderView } from './folder-view';

export interface Selection {
  pattern: string;
  folder?: string;
  /** What the pattern matches in the listing. Unknown for a glob that the user wrote. */
  files?: string[];
  /** How many more of the kind are in subfolders. */
  deeper?: number;
}

export const EVERY = words('all every each everything todo todos todas');
const FILES = words('files archivos ficheros documents documentos');
const FOLDER = words('folder directory here carpeta aqui');
const OWNING = words('the my this la mi esta');
const GRAMMAR = [
  ...FOLDER,
  ...OWNING,
  ...words('these those of and file that are loose with whose their its have has name names named containing called'),
  ...words('los las el mis estos de del y archivo'),
];
const WITHIN = words('in from inside en');
const KNOWN = [...EVERY, ...FILES, ...GRAMMAR, ...WITHIN];
/** In the plural these are what a file holds. */
const NOT_TYPES = words('words texts');

const singular = (word: string): string[] => [word, word.replace(/s$/, ''), word.replace(/es$/, '')];
const anyOf = (options: string[]): string => (options.length > 1 ? `{${options.join(',')}}` : (options[0] ?? ''));

/** "files", "photos" and the like. */
export const isKindOfFile = (word: string): boolean =>
  FILES.includes(word) ||
  (!NOT_TYPES.includes(word) && FILE_TYPES.some((type) => type.words.some((one) => `${one}s` === word)));

/** The chosen folder is not in its own listing, so its name becomes the plain word. */
function withoutRoot(text: string, view: FolderView): string {
  const [root, ...others] = view.rootNames.map(escapeRegExp);
  if (!root || others.length > 0) return text;
  const named = String.raw`(?<!\S)${root} (?=folder|directory)|(?<=carpeta) ${root}(?!\S)`;
  const within = String.raw`(?<=\b(?:${WITHIN.join('|')}) (?:my |the )?)${root}$`;
  const rest = text.replace(new RegExp(named, 'i'), '');
  return view.at(view.rootNames[0] ?? '') ? rest : rest.replace(new RegExp(within, 'i'), 'folder');
}

/** Whether a phrase means the chosen folder as a whole. */
export function isWholeFolder(text: string, view: FolderView): boolean {
  const said = words(withoutRoot(text, view)).filter((word) => !OWNING.includes(word));
  const isItsName = view.rootNames.some((name) => String(words(name)) === String(said) && !view.at(name));
  return (
    view.rootNames.length <= 1 &&
    (isItsName || (said.some((word) => FOLDER.includes(word)) && said.every((word) => KNOWN.includes(word))))
  );
}

/** The files of "all the invoice PDFs in Downloads". */
export function selectionOf(phrase: string, view: FolderView): Selection | undefined {
  const text = withoutRoot(phrase, view);
  const glob = /\S*\*\S*/.exec(text)?.[0];
  const plain = text.replace(glob ?? '', '');
  const mentions = view.mentions(plain);
  // "Everything in notes.txt" is about what the file holds.
  if (mentions.some(({ entries }) => entries[0]?.kind !== 'folder')) return undefined;
  const isFiller = (word: string): boolean => OWNING.includes(word) || FOLDER.includes(word);
  const folder = mentions.findLast(({ entries, start }) => {
    const before = words(plain.slice(0, start)).findLast((word) => !isFiller(word));
    return entries.length === 1 && [...WITHIN, 'de', 'of'].includes(before ?? '');
  });
  const all = words(folder ? `${plain.slice(0, folder.start)} folder ${plain.slice(folder.end)}` : plain);
  // So is "the invoices in the spreadsheet".
  const place = all.findIndex((word) => WITHIN.includes(word));
  const after =
    place < 0 ? '' : (all.slice(place + 1).find((word) => ![...OWNING, 'their', 'its'].includes(word)) ?? '');
  if (after && ![...FOLDER, 'name', 'names', 'file'].includes(after)) return undefined;
  const base = folder?.entries[0]?.path ?? '.';
  if (base === '.' && view.rootNames.length > 1) return undefined;

  const inside = view.files.map(({ path }) => path).filter((path) => base === '.' || path.startsWith(`${base}/`));
  const extensions = new Set<string>();
  let part = '';
  for (const word of all.filter((other) => !KNOWN.includes(other))) {
    const forms = singular(word);
    const type = FILE_TYPES.find((one) => !NOT_TYPES.includes(word) && forms.some((form) => one.words.includes(form)));
    const extension = forms.find((form) => inside.some((path) => extensionOf(path) === form));
    const named = forms.findLast(
      (form) =>
        form.length > 2 &&
        inside.some((path) =>
          fold(baseName(path))
            .split(/(\d+)|[^\p{L}]/u)
            .concat(words(baseName(path)))
            .includes(form),
        ),
    );
    if (type || extension) for (const one of type?.extensions ?? [extension ?? '']) extensions.add(one);
    else if (named && !part) part = named;
    else return undefined;
  }
  const where = folder && { folder: base };
  if (glob) return extensions.size > 0 || part ? undefined : { pattern: glob, ...where };
  if (!all.some((word) => EVERY.includes(word) || (/s$/.test(word) && !GRAMMAR.includes(word)))) return undefined;

  const wanted = inside.filter(
    (path) => (extensions.size === 0 || extensions.has(extensionOf(path))) && fold(baseName(path)).includes(part),
  );
  // "The expenses" are the rows of expenses.xlsx, if no other file has that name.
  if (part && extensions.size === 0 && wanted.length < 2 && !all.some((word) => FILES.includes(word))) return undefined;
  const near = wanted.filter((path) => parentOf(path) === base);
  const isDeep = (extensions.size > 0 || part !== '') && near.length === 0;
  const files = isDeep ? wanted : near;
  const present = [...extensions].filter((one) => files.some((path) => extensionOf(path) === one));
  const ending = anyOf(present.length > 0 ? present : [...extensions]);
  // A pattern ignores case, but not accents.
  const spellings = files.map((path) => {
    const name = baseName(path).normalize();
    return name.slice(fold(name).indexOf(part)).slice(0, part.length).toLowerCase();
  });
  const middle = part && `${anyOf([...new Set(spellings)]) || part}*`;
  return {
    pattern: `${isDeep ? '**/' : ''}*${middle}${ending && `.${ending}`}`,
    ...where,
    files,
    deeper: wanted.length - files.length,
  };
}

/** The entries that a phrase names, if it says nothing else. */
export function namesIn(text: string, view: FolderView): string[] | undefined {
  const mentions = view.mentions(text);
  const rest = words(
    mentions.reduceRight((left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`, text),
  );
  const isPlain =
    mentions.length > 0 &&
    mentions.every(({ entries }) => entries.length === 1) &&
    rest.every((word) =>
      /^(the|my|and|files?|folders?|directory|called|named|el|la|los|y|archivos?|carpeta)$/.test(word),
    );
  // "The Taxes files" is not the folder itself.
  if (!isPlain || (mentions.some(({ entries }) => entries[0]?.kind === 'folder') && rest.includes('files')))
    return undefined;
  return mentions.map(({ entries }) => entries[0]?.path ?? '');
}

/** The answer to "How many PDFs do I have?", which a small model can't count. */
export function countFor(question: string, view: FolderView): string | undefined {
  const [, phrase = ''] = /^how many (.{1,200}?)[?.\s]*$/iu.exec(question.trim()) ?? [];
  const what = phrase.replace(/ (?:do i have|have i got|are there|are(?= in\b))/iu, '');
  const isAboutFiles = what !== phrase && view.complete && words(what).some(isKindOfFile);
  const { files, deeper = 0 } = (isAboutFiles && selectionOf(what, view)) || {};
  return files && `I count ${files.length}${deeper > 0 ? `, and ${deeper} more in subfolders` : ''}.`;
}
