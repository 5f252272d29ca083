/** What the matcher knows of English and Spanish. */
import { typeFolderOf } from '../../shared/file-types';
import { msg, type Msg } from '../../shared/i18n';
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
/** After one of these comes a condition, as in "find customers from Madrid", and not the value itself. */
const QUALIFIERS = setOf(`of in on at to for from with by about who whose which what how where you
  de del en al para con por desde sobre que quien cuyo cual como donde`);
/** Words that ask for a choice, or point outside the tool's data. */
const DESCRIBERS = setOf(`in on at to for from about that who which my your our most more less least too than best
  cheap cheapest expensive all every some any something anything
  en para por desde sobre que mi mis tu tus mas menos mejor mejores barato barata baratos baratas caro cara caros caras
  todo toda todos todas cada algo algun alguna`);
const MAX_WORDS = 12;
const MAX_NAME_WORDS = 4;

const GREETING = /^[¿¡\s]*(hi|hello|hey|hola|oye|buenas( tardes| noches)?|buenos d[ií]as)[,!.\s]+/i;
const PLEASE = /^[¿¡\s]*(please|por favor)[,\s]+/i;
const ASKING =
  /^[¿¡\s]*((can|could|would) you( please)?( tell me)?|i want to know|(me )?(puedes|podr[ií]as)( decir(me)?)?|(quiero|quisiera|necesito) saber)\s+/i;
/** Thanks must be set apart, or "note many thanks" would lose a word. */
const CLOSING = /([,\s](please|por favor)|[,.?!]\s*(thanks|thank you|(muchas )?gracias))[?!.\s]*$/i;

/** Folded, and split only at spaces, so that an address stays one word. */
export function wordsIn(text: string): string[] {
  return fold(text.trim())
    .split(/\s+/)
    .map((word) => word.replace(/['’()¿¡]|[,:;]$/g, ''));
}

export function withoutArticle(text: string): string {
  const [whole = '', first = ''] = /^(\S+)\s+/.exec(text) ?? [];
  return ARTICLES.has(first.toLowerCase()) ? text.slice(whole.length) : text;
}

export function withoutCourtesy(message: string): string {
  return [GREETING, PLEASE, ASKING, CLOSING, CLOSING].reduce((text, courtesy) => text.replace(courtesy, ''), message);
}

/** Why a slot's text is probably more, or less, than one value. */
export function doubtAbout(text: string): Msg | undefined {
  const all = wordsIn(text);
  const [first = ''] = all;
  // The full stop of "Dr." or "S.A." ends no sentence.
  const plain = text.replace(/(?<!\p{L})(\p{L}|mrs?|ms|dra?|sra?|srta|st|jr|arq|ing|inc|ltd)\./giu, '$1');
  if (/[\n\r。？！；，]|[.?!;,]\s|\s[-–—]\s/.test(plain)) return msg('shortcuts.goesIntoAnotherSentence');
  if (all.some((word) => NEGATIONS.has(word))) return msg('shortcuts.holdsNegation');
  // "Salt and pepper" is one thing; "salt and tell me why" is not.
  const opensClause = (word: string, at: number): boolean =>
    CLAUSE_LINKS.has(word) ||
    (CONJUNCTIONS.has(word) &&
      (all.length - at > 3 || all.slice(at + 1).some((next) => CLAUSE_OPENERS.has(next) || ARTICLES.has(next))));
  if (all.length > 1 && all.some(opensClause)) return msg('shortcuts.goesIntoAnotherClause');
  if (PRONOUNS.has(first) && (all.length === 1 || /^ones?$/.test(all[1] ?? '')))
    return msg('shortcuts.refersSomethingSaidEarlier');
  if (all.length === 1 && first.length > 1 && ARTICLES.has(first)) return msg('shortcuts.onlyArticle');
  return all.length > MAX_WORDS ? msg('shortcuts.moreThanWords', { maxWords: MAX_WORDS }) : undefined;
}

/** Why a text is probably not the name of one thing. */
export function doubtAboutName(text: string): Msg | undefined {
  const all = wordsIn(text);
  if (all.length > MAX_NAME_WORDS) return msg('shortcuts.moreThanWords', { maxWords: MAX_NAME_WORDS });
  if (all.length > 1 && QUALIFIERS.has(all[0] ?? '')) return msg('shortcuts.conditionNotName');
  if (/^\d[\d.,%]*[-+*/×÷^x\s]/.test(text)) return msg('shortcuts.amountSumNotName');
  if (all.some((word) => typeFolderOf(word) !== 'Other')) return msg('shortcuts.namesFile');
  if (all.length > 1 && all.some((word) => CONJUNCTIONS.has(word))) return msg('shortcuts.mayNameSeveralThings');
  return all.some((word) => DESCRIBERS.has(word)) ? msg('shortcuts.descriptionNotName') : undefined;
}
