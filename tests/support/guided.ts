/** One turn in guided mode with a scripted model, and what it changed. */
import { expect } from 'vitest';
import { snapshot } from '../../bench/tools/grade';
import { pdfOf } from './documents';
import { startChat } from './services';

export const FILES = {
  'diary.txt': 'It was rainy.\n',
  'server.yaml': 'host: alpha\ntimeout: 10\n',
  'work/pay slip.txt': 'Net: 2100\n',
  'gifts.csv': 'name;in\nAna;1.000,10\nBo;0,20\n',
  'lease.pdf': pdfOf(['Rent']),
  'old.txt': Buffer.from('caf\xe9', 'latin1'),
};
export const json = JSON.stringify;
export const moving = (...pairs) => json({ files: pairs.map(([file, to]) => ({ file, to })) });
export const writing = (path, text, ...between) => [
  json({ path }),
  ...between,
  `Here it is:\n\`\`\`text\n${text}\n\`\`\`\nDone.`,
];
export const favouring =
  (...words) =>
  (thing) =>
    words.some((word) => thing.includes(word)) ? 2 : -4;
export const lastSaid = (request) => request.messages.at(-1).content;
export const pathsRead = (calls) =>
  calls.flatMap(({ name, arguments: { path } }) => (name.startsWith('read') ? path : []));

export async function run(
  question,
  replies,
  { verdicts = [], picks = {}, weightOf = undefined, isTooWeak = false, ...options } = {},
) {
  const chat = await startChat({ model: 'tiny:1b', files: FILES, replies, ...options });
  Object.assign(chat.ollama, { verdicts, picks, weightOf, isTooWeak });
  const before = snapshot(chat.folder);
  const result = await chat.ask(question);
  const after = snapshot(chat.folder);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  expect([result.error, result.reason, chat.ollama.replies]).toEqual([undefined, 'answered', []]);
  return {
    ...result,
    chat,
    requests: chat.ollama.requests,
    changed: Object.fromEntries(changed.map((path) => [path, after.get(path) ?? null])),
  };
}
