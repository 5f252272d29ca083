/** What a file of settings says about a change to it. */
import { filledLines } from '../../../../shared/text';

const SETTINGS_NAME = /\.(ini|conf|cfg|toml|properties|env)$/i;
const SETTING = /^([#;]|\[.+\]$|[^=[][^=]*=)/;

/** Whether each of its lines is a comment, a section or a `key = value`. */
export function isSettings(path: string, text: string): boolean {
  return SETTINGS_NAME.test(path) && filledLines(text).every((line) => SETTING.test(line));
}

/** In words for the model. */
export function faultInSettings(path: string, before: string, after: string): string | undefined {
  const stray = isSettings(path, before) && filledLines(after).find((line) => !SETTING.test(line));
  return stray ? `"${stray}" is no setting. Each line of ${path} has the form key = value.` : undefined;
}
