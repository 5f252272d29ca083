/** Guided use of tools that have no profile. */
import type { ToolPart } from '../../shared/chat';
import { leaves } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import { parseValue } from '../calls/value';
import { effectOf } from '../tools/effect';
import { isNamedIn } from '../tools/rank';
import type { Turn } from '../turn';
import { CHAT } from './actions';
import type { Dialogue } from './dialogue';
import { asksForChange, callOf, earlierRun, failureOf, run, weightOf, type Flow, type Weights } from './flow';
import { CUES } from './prompt';
import { askArguments } from './tool-arguments';

/** How sure the model must be to go on after a result, or to use a tool that destroys something. */
const SURE = 0.6;
/** How much of the weight tools must have, against using none. */
const TOOL_SHARE = 0.5;

const changes = (tool: Tool): boolean => effectOf(tool) === 'changes' || effectOf(tool) === 'destroys';

function foundNothing({ status }: ToolPart): boolean {
  if (status.state !== 'done') return true;
  return status.result.trim() === '' || leaves(parseValue(status.result) ?? status.result).length === 0;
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
  const total = (some: Tool[], weights = first): number => weightOf(weights, some.map(nameOf));
  const chat = first.get(CHAT) ?? 0;
  const all = total(tools) + chat;
  // Decided once, from the request alone, so that no result can talk the model into a change.
  const mayChange = asksForChange(
    question,
    total(tools.filter(changes)) / all,
    (total(tools.filter((tool) => !changes(tool))) + chat / 2) / all,
  );
  const allowed = tools.filter((tool) => mayChange || !changes(tool));
  const isNamed = (tool: Tool): number => Number(/[_.-]/.test(tool.name) && isNamedIn(question, tool));
  const ranked = allowed.toSorted(
    (a, b) => isNamed(b) - isNamed(a) || Number(changes(b)) - Number(changes(a)) || total([b]) - total([a]),
  );
  let tool = ranked[0] && (isNamed(ranked[0]) || total(tools) / all >= TOOL_SHARE) ? ranked[0] : undefined;
  const tried: Tool[] = [];

  if (tool && effectOf(tool) === 'destroys' && !isNamed(tool) && total([tool]) < SURE * total(tools)) {
    return dialogue.say(
      `That could mean \`${tool.name}\`, which deletes something, but I'm not sure, so I changed nothing. Name the tool to use it.`,
    );
  }
  while (tool) {
    const name = nameOf(tool);
    if (tried.length === 0) dialogue.decision = { do: name };
    tried.push(tool);
    const asked = await askArguments(dialogue, name, tool, question, knownText(turn));
    if (!asked) break;
    turn.trace({
      kind: 'note',
      text: `Required: ${asked.required.join(', ') || 'none'}. Not found in the request: ${asked.invented.join(', ') || 'none'}.`,
    });
    if (asked.invented.length > asked.required.length / 2) {
      if (tried.length > 1) break;
      dialogue.decision = { do: CHAT };
      if (!changes(tool) && !isNamed(tool)) break;
      return dialogue.say(`To use \`${tool.name}\` I need to know: ${asked.invented.join(', ')}.`);
    }
    const call = callOf(turn, tool, asked.values, { do: name });
    if (earlierRun(turn, call)) break;
    const [part] = yield* run(turn, [call]);
    if (!part || part.status.state === 'denied' || (changes(tool) && part.status.state === 'failed'))
      return dialogue.say(failureOf(part) ?? '');

    if (part.status.state === 'invalid' && tried.filter((other) => other === tool).length === 1) continue;
    const untried = ranked.filter((other) => !tried.includes(other));
    if (!changes(tool) && foundNothing(part))
      tool =
        tried.length < 3
          ? untried.find((other) => effectOf(other) === 'reads' && other.server === part.server)
          : undefined;
    else {
      const options: Tool[] = allowed.filter(
        (other) => !changes(other) || (untried.includes(other) && effectOf(other) !== 'destroys'),
      );
      const weights = await dialogue.vote({ cue: CUES.next }, [...options.map(nameOf), CHAT]);
      tool = options.find((other) => total([other], weights) >= (tried.includes(other) || changes(other) ? 0.9 : SURE));
    }
  }
  await dialogue.answer();
}
