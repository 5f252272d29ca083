/** Guided use of tools that have no profile. */
import type { ToolPart } from '../../shared/chat';
import { leaves } from '../../shared/json';
import { stems } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { parseValue } from '../calls/value';
import { effectOf } from '../tools/effect';
import { isNamedIn } from '../tools/rank';
import type { Turn } from '../turn';
import { CHAT } from './actions';
import type { Dialogue } from './dialogue';
import { callOf, earlierRun, failureOf, isQuestion, run, weightOf, type Flow, type Weights } from './flow';
import { CUES, INTENTS } from './prompt';
import { askArguments } from './tool-arguments';

/** How sure the model must be that a change is wanted, that it should go on after a result, or which thing to destroy. */
const SURE = 0.6;
/** How much of the weight tools must have, against using none. */
const TOOL_SHARE = 0.5;
/** Below this, changing tools are out of the running without the model being asked about intent. */
const CHANGE_SHARE = 0.1;
/** How much more a tool counts when every word of its name is in the request. */
const NAME_BOOST = 20;
const MAX_TRIES = 3;

const changes = (tool: Tool): boolean => effectOf(tool) === 'changes' || effectOf(tool) === 'destroys';

/** A one-word name such as "echo" or "search" may just be a word of the request. */
export const isAskedFor = (request: string, tool: Tool): boolean => /[_.-]/.test(tool.name) && isNamedIn(request, tool);

function nameShare(request: string, tool: Tool): number {
  const said = new Set(stems(request));
  const name = stems(tool.name);
  return name.filter((stem) => said.has(stem)).length / (name.length || 1);
}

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

/**
 * Asked apart from the choice of tool, since a small model takes the first tool that has the right topic. It is decided
 * once, from the request alone, so that no result can talk the model into a change.
 */
async function wantsChange(dialogue: Dialogue, question: string, changing: Tool[]): Promise<boolean> {
  if (isQuestion(question) && !changing.some((tool) => stems(question).includes(stems(tool.name)[0] ?? '')))
    return false;
  const weights = await dialogue.vote({ request: CUES.intent(question) }, Object.values(INTENTS));
  return (
    weightOf(weights, [INTENTS.change]) >= SURE * weightOf(weights, Object.values(INTENTS)) &&
    weights.has(INTENTS.change)
  );
}

export async function* toolFlow(turn: Turn, dialogue: Dialogue, tools: Tool[], first: Weights): Flow {
  const { question } = turn.current;
  const nameOf = (tool: Tool): string => turn.names.of(tool);
  const score = (tool: Tool): number =>
    (weightOf(first, [nameOf(tool)]) + 0.002) * (1 + NAME_BOOST * nameShare(question, tool) ** 2) +
    Number(isAskedFor(question, tool)) * 100;
  const total = (some: Tool[]): number => some.reduce((sum, tool) => sum + score(tool), 0);
  const toolWeight = weightOf(first, tools.map(nameOf));
  const wantsTool =
    tools.some((tool) => isAskedFor(question, tool)) ||
    toolWeight >= TOOL_SHARE * (toolWeight + weightOf(first, [CHAT]));
  if (!wantsTool) return dialogue.answer();

  const changing = tools.filter(changes);
  const mayChange = total(changing) > CHANGE_SHARE * total(tools) && (await wantsChange(dialogue, question, changing));
  const ranked = tools.filter((tool) => mayChange || !changes(tool)).sort((a, b) => score(b) - score(a));
  const tried: Tool[] = [];
  /** The next best tool of the same kind on the same server. One that destroys is never a second guess. */
  const insteadOf = (tool: Tool): Tool | undefined =>
    ranked.find(
      (other) =>
        tried.length < MAX_TRIES &&
        !tried.includes(other) &&
        other.server === tool.server &&
        effectOf(other) === effectOf(tool) &&
        ['reads', 'changes'].includes(effectOf(other) ?? '') &&
        score(other) > 0.02,
    );

  let [tool] = ranked;
  if (tool && effectOf(tool) === 'destroys' && score(tool) < SURE * total(tools)) {
    return dialogue.say(
      `That could mean \`${tool.name}\`, which deletes something, but I'm not sure, so I changed nothing. Name the tool to use it.`,
    );
  }
  while (tool) {
    const name = nameOf(tool);
    const isFirstCall = turn.calls.length === 0;
    if (isFirstCall) dialogue.decision = { do: name };
    tried.push(tool);
    const asked = await askArguments(dialogue, name, tool, question, knownText(turn));
    if (!asked) break;
    turn.trace({
      kind: 'note',
      text: `Required: ${asked.required.join(', ') || 'none'}. Not found in the request: ${asked.invented.join(', ') || 'none'}.`,
    });
    if (asked.invented.length > asked.required.length / 2) {
      if (isFirstCall && (changes(tool) || isAskedFor(question, tool)))
        return dialogue.say(`To use \`${tool.name}\` I need to know: ${asked.invented.join(', ')}.`);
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
        (other) => !changes(other) || (!tried.includes(other) && effectOf(other) !== 'destroys'),
      );
      const weights = await dialogue.vote({ cue: CUES.next }, [...options.map(nameOf), CHAT]);
      tool = options.find(
        (other) => weightOf(weights, [nameOf(other)]) >= (tried.includes(other) || changes(other) ? 0.9 : SURE),
      );
    }
  }
  await dialogue.answer();
}
