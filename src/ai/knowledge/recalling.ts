/** What goes before a message from outside the model's view: memories, earlier words and skills. Only what bears on it does. */
import { noticeOf, textIn, type Aside } from '../../shared/chat';
import { msg } from '../../shared/i18n';
import { CHAT_PATH, MEMORY_PATH, type Skill } from '../../shared/knowledge';
import { mostRelevant, type Limits } from '../../shared/relevance';
import { clip, shortLines } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { outOfView } from '../compaction/summary';
import { oddsOfYes } from '../requests/weigh';
import type { Turn } from '../turn';

const QUERY_CHARS = 1000;
const LINES = { messages: { most: 3, least: 0.2 }, notes: { most: 2, least: 0.25 }, replies: { most: 2, least: 0.5 } };
const LINE_CHARS = 300;
const SKILLS = { most: 2, least: 0.3 };
/** As the logarithm of the odds. */
const CLEAR_YES = 2;
const DESCRIPTION_CHARS = 160;

const bullets = (title: string, texts: string[]): string =>
  texts.length > 0 ? `${title}\n${texts.map((text) => `- ${text}`).join('\n')}` : '';

function among<Item>(turn: Turn, items: Item[], textOf: (item: Item) => string, limits: Limits): Promise<Item[]> {
  const query = turn.current.question.slice(0, QUERY_CHARS);
  return mostRelevant(query, items, textOf, limits, (texts) =>
    turn.ports.likeness?.({ query, texts }, turn.input.signal),
  );
}

/** A summary can't hold everything, and a small model overlooks it, so the lines that are asked for come back with the message. */
async function earlierLines(turn: Turn): Promise<string[]> {
  const gone = outOfView(turn);
  const pick = async (speaker: string, texts: string[], limits: Limits): Promise<string[]> => {
    const lines = new Set(texts.flatMap(shortLines).map((line) => clip(line.replace(/^- /, ''), LINE_CHARS)));
    return (await among(turn, [...lines], (line) => line, limits)).map((line) => `${speaker}: ${line}`);
  };
  return [
    ...(await pick(
      'You wrote',
      gone.map(({ parts }) => textIn(parts)),
      LINES.replies,
    )),
    ...(await pick(
      'The user wrote',
      gone.map(({ question }) => question),
      LINES.messages,
    )),
    ...(await pick('The notes say', gone.length > 0 ? [turn.summary?.text ?? ''] : [], LINES.notes)),
  ];
}

async function instructionsOf(turn: Turn, { name }: Skill): Promise<string> {
  const [body, room] = [await turn.ports.knowledge!.readSkill({ name }), turn.resultChars(1)];
  turn.emit(noticeOf(msg('assistant.usingSkill', { name })));
  if (body.length > room) turn.warnings.push(msg('assistant.skillTooLong'));
  return `Follow these instructions, from the skill "${name}":\n${clip(body, room)}`;
}

/** A model that `callsTools` is told of the skills that may fit. Any other is asked about the likeliest. */
async function skillText(turn: Turn, callsTools: boolean): Promise<string> {
  const { question } = turn.current;
  const called = turn.skills.find(({ name }) => question.split(/\s/, 1)[0] === `/${name}`);
  if (called) return instructionsOf(turn, called);
  const likely = await among(
    turn,
    turn.skills,
    ({ name, description }) => `${name.replaceAll('-', ' ')}: ${description}`,
    SKILLS,
  );
  if (callsTools)
    return bullets(
      'Skills that may fit, for use_skill:',
      likely.map(({ name, description }) => `${name}: ${clip(description, DESCRIPTION_CHARS)}`),
    );
  const [best] = likely;
  const text = `Message: "${clip(question, QUERY_CHARS)}"\n\nWould the following tool help with this message? Say yes or no.\nTool: ${best?.description}`;
  return best && ((await oddsOfYes(turn, [{ role: 'user', text }])) ?? 0) > CLEAR_YES ? instructionsOf(turn, best) : '';
}

export async function recalledFor(turn: Turn, callsTools: boolean): Promise<Aside | undefined> {
  const {
    ports: { knowledge },
    input: { settings, project, chatId, signal, isRoutine },
  } = turn;
  const search = { query: turn.current.question.slice(0, QUERY_CHARS), projectId: project?.id };
  const source = settings.memory && settings.memory !== 'off' ? knowledge : undefined;
  const memories = (await source?.recall(search, signal)) ?? [];
  // A routine would find its own last answer, and repeat it.
  const wantsChats = project && !callsTools && !isRoutine && memories.length === 0;
  const chats = (wantsChats && (await source?.searchChats({ ...search, except: chatId }, signal))) || [];
  const lines = await earlierLines(turn);
  const text = [
    bullets('What the user told you in earlier chats, the newest last:', memories),
    bullets(
      'From earlier chats, which may be out of date:',
      chats.map((passage) => clip(passage.text ?? '', LINE_CHARS)),
    ),
    bullets('From earlier in this chat:', lines),
    await skillText(turn, callsTools),
  ];
  const sources: Source[] = [
    ...memories.map((fact) => ({ path: MEMORY_PATH, file: 'Memory', text: fact })),
    ...chats,
    ...lines.map((line) => ({ path: CHAT_PATH + (chatId ?? ''), file: 'Earlier in this chat', text: line })),
  ];
  const whole = text.filter(Boolean).join('\n\n');
  return whole
    ? { role: 'user', leads: true, recalled: true, text: whole, ...(sources.length > 0 && { sources }) }
    : undefined;
}
