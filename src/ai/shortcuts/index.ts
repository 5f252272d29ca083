export { answerFor, dataOf } from './answer';
export { shortcutFrom } from './from-call';
export { matchShortcut, type ShortcutMatch } from './match';
