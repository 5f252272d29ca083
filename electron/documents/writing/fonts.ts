import { readFileSync } from 'node:fs';
import { readerFile } from '../reader-files';

/** Each with the text that needs it. Earlier ones are preferred. */
const FONTS: [file: string, neededBy: RegExp][] = [
  ['NotoSans_400Regular', /^/],
  ['NotoSans_700Bold', /^/],
  ['NotoSans_400Regular_Italic', /^/],
  ['NotoSansMono_400Regular', /^/],
  ['NotoSansArabic_400Regular', /\p{sc=Arabic}/u],
  ['NotoSansHebrew_400Regular', /\p{sc=Hebrew}/u],
  ['NotoSansDevanagari_400Regular', /\p{sc=Devanagari}/u],
  ['NotoSansThai_400Regular', /\p{sc=Thai}/u],
  ['NotoSansKR_400Regular', /\p{sc=Hangul}/u],
  // It has arrows, ticks and other signs too.
  ['NotoSansSC_400Regular', /[\u2190-\uA4CF\uF900-\uFFEF]/],
  ['NotoEmoji_400Regular', /\p{Extended_Pictographic}|\p{Regional_Indicator}/u],
];

export function fontsFor(text: string): Buffer[] {
  return FONTS.filter(([, neededBy]) => neededBy.test(text)).map(([file]) => readFileSync(readerFile(`${file}.ttf`)));
}
