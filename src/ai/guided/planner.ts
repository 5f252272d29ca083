import { changesIn } from '../../shared/chat';
import type { Tool } from '../../shared/tools';
import type { CheckedCall } from '../calls/check';
import { SMALL_RESULT_CHARS } from '../context/attachments';
import { estimate } from '../context/tokens';
import { today } from '../direct/system-prompt';
import { isSmall } from '../mode';
import type { Planner } from '../planner';
import type { Build } from '../request';
import { firstSentence } from '../tools/describe';
import { offerTools } from '../tools/offer';
import { isNamedIn } from '../tools/rank';
import type { Turn } from '../turn';
import { CHAT, documentToolsOf, fileActionsOf } from './actions';
import { searchBeforeTools } from './content-search';
import { Dialogue } from './dialogue';
import { fileFlow } from './file-flow';
import { runPlan } from './file-plans';
import { FileWork } from './file-work';
import { weightOf, type Flow } from './flow';
import { FolderView } from './folder-view';
import { headOf } from './prompt';
import { isAskedFor, safestFirst } from './tool-choice';
import { toolFlow } from './tool-flow';

const MAX_TOOLS = 24;
const TOOL_SHARE = 0.25;

interface Setup {
  dialogue: Dialogue;
  tools: Tool[];
  files?: { work: FileWork; refresh(): Promise<FolderView> };
}

/** For models too weak to call tools unaided: the engine leads, and the model makes small decisions. */
export class GuidedPlanner implements Planner {
  readonly resultChars?: number;
  private setup?: Promise<Setup>;
  private flow?: Flow;

  constructor(private readonly turn: Turn) {
    if (isSmall(turn.info)) this.resultChars = SMALL_RESULT_CHARS;
  }

  private async prepare(): Promise<Setup> {
    const { turn } = this;
    const profiled = fileActionsOf(turn);
    const line = (tool: Tool): string => `- ${turn.names.of(tool)}: ${firstSentence(tool.description, 120)}`;
    const documents = documentToolsOf(turn, profiled?.server);
    const others = turn.toolbox.tools.filter(
      (tool) => tool.server !== profiled?.server.id && !Object.values(documents).includes(tool),
    );
    const limits = {
      count: MAX_TOOLS,
      tokens: turn.info.contextLength * TOOL_SHARE,
      cost: (tool: Tool): number => estimate(line(tool)),
    };
    const offer = offerTools(others, limits, turn.interest);
    // The actions stand in for the profiled server's tools, except for one that the user names.
    const named = turn.toolbox.tools.filter((tool) => !others.includes(tool) && isNamedIn(turn.current.question, tool));
    const tools = [...offer.tools, ...named];
    turn.traceOffer(
      [
        ...new Set([
          ...(profiled?.actions.flatMap(({ tool }) => tool ?? []) ?? []),
          ...Object.values(documents).filter(Boolean),
          ...tools,
        ]),
      ],
      offer.leftOut,
    );

    const list = (some: Tool[]): string[] =>
      some.length > 0 ? [`Tools:\n${safestFirst(some).map(line).join('\n')}`] : [];
    const refresh = async (): Promise<FolderView> =>
      new FolderView(await turn.listing(profiled?.server.id ?? ''), profiled?.server.folders);
    const view = profiled && (await refresh());
    const known = [...list(offer.stable ? offer.tools : []), ...(view ? [`Files: ${view.describe()}`] : []), today()];
    const preface = list(offer.stable ? named : tools)
      .map((text) => `${text}\n\n`)
      .join('');
    const dialogue = new Dialogue(
      turn,
      headOf(profiled?.server.profile, others.length > 0, known, turn.input.options?.systemPrompt),
      preface,
    );
    return {
      dialogue,
      tools,
      files: profiled && view && { work: new FileWork(turn, dialogue, profiled.actions, documents, view), refresh },
    };
  }

  private async *lead(): Flow {
    const { turn } = this;
    const { dialogue, tools, files } = await (this.setup ??= this.prepare());
    // A turn that is taken up again must not make its changes twice.
    const made = changesIn(turn.current.parts).filter((change) => change.made);
    if (made.length > 0) return dialogue.say(made.map(({ text }) => `${text}.`).join(' '));

    const { question } = turn.current;
    const namesTool = tools.some((tool) => isAskedFor(question, tool));
    const planned = files && !namesTool ? yield* runPlan(files.work) : undefined;
    if (planned) return dialogue.say(planned);

    const fileVerbs = files?.work.actions.flatMap(({ verbs }) => verbs) ?? [];
    const toolNames = tools.map((tool) => turn.names.of(tool));
    const weights = await dialogue.vote({}, [...new Set([...fileVerbs, ...toolNames, CHAT])]);
    const namesFile = files?.work.view.mentions(question).some(({ entries }) => entries[0]?.kind === 'file');
    const prefersTools = weightOf(weights, toolNames) > Math.max(weightOf(weights, fileVerbs), weights.get(CHAT) ?? 0);
    if (files && !namesTool && (namesFile || !prefersTools)) return yield* fileFlow(files.work, weights, files.refresh);
    const found = files && !namesTool ? yield* searchBeforeTools(files.work, tools) : undefined;
    if (found) return found.reply ? dialogue.say(found.reply) : dialogue.answer();
    yield* toolFlow(turn, dialogue, tools, weights);
  }

  async step(last: boolean): Promise<CheckedCall[]> {
    const next = await (this.flow ??= this.lead()).next();
    if (next.done) return [];
    if (!last) return next.value;
    await (await this.setup)?.dialogue.answer();
    return [];
  }

  async opening(): Promise<Build> {
    return (await this.prepare()).dialogue.opening();
  }
}
