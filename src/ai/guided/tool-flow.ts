/** Guided use of tools that have no profile. */
import type { ToolPart } from '../../shared/chat';
import { leaves } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import { parseValue } from '../calls/value';
import { effectOf } from '../tools/effect';
import type { Turn } from '../turn';
import { CHAT } from './actions';
import type { Dialogue } from './dialogue';
import { callOf, earlierRun, failureOf, run, weightOf, type Flow, type Weights } from './flow';
import { CUES } from './prompt';
import { relevance } from './relevance';
import { askArguments } from './tool-arguments';
import { changes, isAskedFor, rankFor } from './tool-choice';

/** How sure the model must be to go on after a result, or of which thing to destroy. */
const SURE = 0.6;
/** From this relevance on, a request is plainly about a tool. Below it, every value must come from the conversation. */
const ABOUT = 2.5;
/** A tool that takes nothing and shares no word with the request is used only if chatting is less likely than this. */
const UNLIKELY = 0.05;
const MAX_TRIES = 3;

/** An empty list or an error: nothing was found, or nothing was stored. */
function cameToNothing({ status }: ToolPart): boolean {
  return status.state !== 'done' || leaves(parseValue(status.result) ?? status.result).length === 0;
}

/** What the user and the tools have said, which is where arguments may come from. */
function knownText(turn: Turn): string {
  const texts = turn.exchanges
    .slice(-3)
    .flatMap(({ question, attachments, parts }) => [
      question,
      ...attachments.map(({ text }) => text.slice(0, 20_000)),
      ...parts.map((part) => (part.type === 'tool' && 'result' in part.status ? part.status.result : '')),
    ]);
  return texts.join('\n');
}

export async function* toolFlow(turn: Turn, dialogue: Dialogue, tools: Tool[], first: Weights): Flow {
  const { question } = turn.current;
  const nameOf = (tool: Tool): string => turn.names.of(tool);
  const weight = (some: Tool[], weights = first): number => weightOf(weights, some.map(nameOf));
  const isAbout = (tool: Tool): boolean => isAskedFor(question, tool) || relevance(question, tool) >= ABOUT;
  const chat = weightOf(first, [CHAT]);
  if (chat >= weight(tools) && !tools.some((tool) => isAskedFor(question, tool))) return dialogue.answer();

  const isBlind = (tool: Tool): boolean => !tool.inputSchema.required?.length && relevance(question, tool) === 0;
  const ranked = rankFor(question, tools, (tool) => weight([tool])).filter(
    (tool) => !isBlind(tool) || (chat < UNLIKELY && weight([tool]) > UNLIKELY),
  );
  const tried: Tool[] = [];
  /** The next best tool of the same kind on the same server. One that destroys is never a second guess. */
  const insteadOf = (tool: Tool): Tool | undefined => {
    const isAlike = (other: Tool): boolean =>
      other.server === tool.server &&
      other.effect === tool.effect &&
      (tool.effect === 'reads' || tool.effect === 'changes');
    return ranked.find(
      (other) => tried.length < MAX_TRIES && !tried.includes(other) && isAlike(other) && weight([other]) > 0.01,
    );
  };

  let [tool] = ranked;
  const destroying = tools.filter((other) => effectOf(other) === 'destroys');
  if (tool && destroying.includes(tool) && !isAskedFor(question, tool) && weight([tool]) < SURE * weight(destroying)) {
    return dialogue.say(
      `That could mean \`${tool.name}\`, which deletes something, but I'm not sure, so I changed nothing. Name the tool to use it.`,
    );
  }
  while (tool) {
    const name = nameOf(tool);
    const isFirstCall = turn.calls.every(({ decision }) => decision?.searched);
    if (isFirstCall) dialogue.decision = { do: name };
    tried.push(tool);
    const asked = await askArguments(dialogue, name, tool, question, knownText(turn));
    if (!asked) break;
    const { required, invented, embroidered } = asked;
    turn.trace({
      kind: 'note',
      text: `Required: ${required.join(', ') || 'none'}. Not found in the conversation: ${embroidered.join(', ') || 'none'}.`,
    });
    // A look-up that the server vouches for costs little, so a loosely worded query may run.
    if (isAbout(tool) || tool.effect === 'reads' ? invented.length > required.length / 2 : embroidered.length > 0) {
      if (isFirstCall && (changes(tool) || isAbout(tool)))
        return dialogue.say(`To use \`${tool.name}\` I need to know: ${embroidered.join(', ')}.`);
      if (isFirstCall) dialogue.decision = { do: CHAT };
      break;
    }
    const call = callOf(turn, tool, asked.values, { do: name });
    if (earlierRun(turn, call)) break;
    const [part] = yield* run(turn, [call]);
    // A change that failed may have been half made, so nothing else is tried in its place.
    if (!part || part.status.state === 'denied' || (changes(tool) && part.status.state === 'failed'))
      return dialogue.say(failureOf(part) ?? '');

    if (part.status.state === 'invalid' && tried.indexOf(tool) === tried.length - 1) continue;
    if (cameToNothing(part)) tool = insteadOf(tool);
    else {
      const options = ranked.filter(
        (other) => !changes(other) || (!tried.includes(other) && !destroying.includes(other)),
      );
      const weights = await dialogue.vote({ cue: CUES.next }, [...options.map(nameOf), CHAT]);
      tool = options.find(
        (other) => weight([other], weights) >= (tried.includes(other) || changes(other) ? 0.9 : SURE),
      );
    }
  }
  await dialogue.answer();
}
