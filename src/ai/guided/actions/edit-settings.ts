/** What a file of settings says about a change to it. */
import { filledLines } from '../../../shared/text';
import { parentsOf } from './edit-excerpt';

const SETTINGS_NAME = /\.(ini|conf|cfg|toml|properties|env)$/i;
const SETTING = /^([#;]|\[.+\]$|[^=[][^=]*=)/;
const KEY = /^\s*([\p{L}\p{N}_][^:=]*?)\s*[:=]\s*\S[^\n]*$/u;

/** Whether each of its lines is a comment, a section or a `key = value`. */
export function isSettings(path: string, text: string): boolean {
  return SETTINGS_NAME.test(path) && filledLines(text).every((line) => SETTING.test(line));
}

/** In words for the model. */
export function faultInSettings(path: string, before: string, after: string): string | undefined {
  const stray = isSettings(path, before) && filledLines(after).find((line) => !SETTING.test(line));
  return stray ? `"${stray}" is no setting. Each line of ${path} has the form key = value.` : undefined;
}

/** The number of the line that has a new setting's key already, in the section where that is to go. */
export function settingLike(path: string, text: string, added: string, below: number): number | undefined {
  const key = (/\.ya?ml$/i.test(path) || isSettings(path, text)) && KEY.exec(added)?.[1];
  if (!key) return undefined;
  const lines = text.split('\n');
  const sectionOf = (at: number): number | undefined => parentsOf(path, lines, at).at(-1);
  const opensSection = /^\[|:\s*$/.test(lines[below] ?? '');
  const section = opensSection ? below : sectionOf(below);
  const at = lines.findIndex((line, other) => KEY.exec(line)?.[1] === key && sectionOf(other) === section);
  return at < 0 ? undefined : at;
}
