/** A web page without its menus and adverts. */
import { Readability } from '@mozilla/readability';
import { escapeText } from 'entities';
import { parseHTML } from 'linkedom';
import { decodeText } from '../../../system/text';
import { textOfHtml } from './html';

/** An article that is less of the page's text than this is more likely one box of a list, a shop or a timetable. */
const LEAST_SHARE = 0.25;

export function mainTextOf(name: string, bytes: Uint8Array, encoding?: string): string {
  const html = decodeText(bytes, encoding);
  const whole = textOfHtml(name, html);
  const { document } = parseHTML(html);
  const article = document.querySelector('body *') ? new Readability(document).parse() : null;
  const main = article?.content && textOfHtml(name, `<h1>${escapeText(article.title ?? '')}</h1>${article.content}`);
  return main && main.length >= whole.length * LEAST_SHARE ? main : whole;
}
