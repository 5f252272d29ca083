/** What the matcher knows of English and Spanish. */
import { fold } from '../../shared/text';

const setOf = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const ARTICLES = setOf('the a an el la los las un una unos unas');
const NEGATIONS = setOf('not no never nor dont doesnt didnt isnt arent cant wont nunca jamas ni tampoco');
const CLAUSE_LINKS = setOf(`then but because if unless except instead versus vs
  luego despues entonces pero porque si salvo excepto aunque ademas`);
const CONJUNCTIONS = setOf('and or y e o &');
const CLAUSE_OPENERS = setOf(`what whats how which who where when why is are do does can could will i you we also please
  tell show list give find search send email add delete remove save write make create change update cancel compare
  explain order buy translate summarize summarise
  que cual cuales cuanto cuanta cuantos cuantas como donde cuando quien hay es son tambien dime dame muestra muestrame
  lista busca buscar envia agrega anade borra elimina guarda escribe haz crea cambia cancela compara explica pide compra`);
const PRONOUNS = setOf(
  'it its that this these those them him her eso esto ese esa esos esas este esta ello ellos ellas',
);
const MAX_WORDS = 12;

export function withoutArticle(text: string): string {
  const [whole = '', first = ''] = /^(\S+)\s+/.exec(text) ?? [];
  return ARTICLES.has(first.toLowerCase()) ? text.slice(whole.length) : text;
}

export function withoutCourtesy(message: string): string {
  return message.replace(/^[¿¡\s]*(please|por favor)[,\s]+/i, '').replace(/[,\s](please|por favor)[?!.\s]*$/i, '');
}

/** Why a slot's text is probably more, or less, than one value. */
export function doubtAbout(text: string): string | undefined {
  const all = fold(text)
    .split(/\s+/)
    .map((word) => word.replace(/['’()¿¡]/g, ''));
  const [first = ''] = all;
  // The full stop of "Dr." or "S.A." ends no sentence.
  const plain = text.replace(/(?<!\p{L})(\p{L}|mrs?|ms|dra?|sra?|srta|st|jr|arq|ing|inc|ltd)\./giu, '$1');
  if (/[\n\r。？！；，]|[.?!;,]\s|\s[-–—]\s/.test(plain)) return 'goes on into another sentence or clause';
  if (all.some((word) => NEGATIONS.has(word))) return 'holds a negation';
  // "Salt and pepper" is one thing; "salt and tell me why" is not.
  const opensClause = (word: string, at: number): boolean =>
    CLAUSE_LINKS.has(word) ||
    (CONJUNCTIONS.has(word) &&
      (all.length - at > 3 || all.slice(at + 1).some((next) => CLAUSE_OPENERS.has(next) || ARTICLES.has(next))));
  if (all.length > 1 && all.some(opensClause)) return 'goes on into another clause';
  if (PRONOUNS.has(first) && (all.length === 1 || /^ones?$/.test(all[1] ?? '')))
    return 'refers to something said earlier';
  if (all.length === 1 && first.length > 1 && ARTICLES.has(first)) return 'is only an article';
  return all.length > MAX_WORDS ? `has more than ${MAX_WORDS} words` : undefined;
}
