import { WrenchyError } from '../../shared/errors';
import type { ModelTool } from '../../shared/models';
import { mapChildren, toToolParameters } from '../../shared/ollama-schema';
import type { JsonSchema } from '../../shared/schema';
import type { Tool } from '../../shared/tools';
import type { CheckedCall } from '../calls/check';
import { estimate, estimateTools } from '../context/tokens';
import { isSmall, thinkFor } from '../mode';
import type { Planner } from '../planner';
import { streamReply, type Build } from '../request';
import { partialResults, READ_MORE, SEARCH_TOOLS } from '../tools/built-in';
import { firstSentence } from '../tools/describe';
import { offerTools, type Offer } from '../tools/offer';
import type { Turn } from '../turn';
import { renderExchange, type Style } from './render';
import { plainPrompt, toolLines, toolPrompt } from './system-prompt';

/** Low enough to pick tools steadily; at zero, models that think go round in circles. */
const TOOL_TEMPERATURE = 0.2;
const TOOL_SHARE = 0.5;
const MAX_TOOLS = { small: 20, capable: 64 };
const LAST_STEP = 'No more tools can be used now. Answer from what you have, and say what is still missing.';

export function nativeTool(name: string, tool: Tool, brief: boolean): ModelTool {
  const parameters = toToolParameters(tool.inputSchema);
  const bare = ({ description, ...node }: JsonSchema): JsonSchema => ({ ...node, ...mapChildren(node, bare) });
  return brief
    ? { name, description: firstSentence(tool.description), parameters: bare(parameters) }
    : { name, description: tool.description, parameters };
}

/** One request a step, in which the model calls tools or answers as it likes. */
export class DirectPlanner implements Planner {
  constructor(
    private readonly turn: Turn,
    private readonly mode: 'native' | 'prompt' | 'none',
  ) {}

  private offer(): Offer {
    const { turn } = this;
    const cost = (tool: Tool, brief: boolean): number =>
      this.mode === 'native'
        ? estimateTools([nativeTool(tool.name, tool, brief)])
        : estimate(toolLines(turn, [tool], brief));
    // Uncalibrated, so that the prefix stays the same from one request to the next. Only an overflow moves it.
    const tokens = turn.info.contextLength * TOOL_SHARE * 0.6 ** Math.min(3, turn.calibration.overflows);
    return offerTools(
      turn.toolbox.tools,
      { tokens, cost, count: MAX_TOOLS[isSmall(turn.info) ? 'small' : 'capable'] },
      turn.interest,
    );
  }

  private build(last: boolean): ReturnType<Build> {
    const { turn, mode } = this;
    const think = thinkFor(turn.info, turn.input.settings.thinking);
    const layoutOf = (
      system: string,
      style: Style,
      schemaTokens: number,
      toolTokens: number,
    ): ReturnType<Build>['layout'] => ({
      head: [{ role: 'system', content: system }],
      schemaTokens,
      toolTokens,
      render: (exchange, detail, isCurrent) => [
        ...renderExchange(turn, style, exchange, detail, isCurrent),
        ...(isCurrent && last ? [{ role: 'user' as const, content: LAST_STEP }] : []),
      ],
    });
    if (mode === 'none')
      return { layout: layoutOf(plainPrompt(turn), { calls: 'prose', preface: '' }, 0, 0), think, ...turn.sampling };

    const offer = this.offer();
    const offered = [...offer.tools, ...(offer.stable ? [] : [SEARCH_TOOLS])];
    turn.traceOffer(offered, offer.leftOut);
    const system = toolPrompt(turn, offer, mode === 'native');
    const options = { think, temperature: TOOL_TEMPERATURE, ...turn.sampling };
    if (mode === 'prompt') {
      const lines = toolLines(turn, offered, offer.brief);
      const preface = offer.stable ? '' : `Tools for this message:\n${lines}\n\nMessage:\n`;
      return { layout: layoutOf(system, { calls: 'json', preface }, 0, estimate(lines)), ...options };
    }
    if (partialResults(turn.exchanges.flatMap(({ parts }) => parts)).size > 0) offered.push(READ_MORE);
    const tools = last ? undefined : offered.map((tool) => nativeTool(turn.names.of(tool), tool, offer.brief));
    return {
      layout: layoutOf(system, { calls: 'native', preface: '' }, estimateTools(tools), estimateTools(tools)),
      tools,
      ...options,
    };
  }

  async step(last: boolean): Promise<CheckedCall[]> {
    const { turn } = this;
    const reply = await streamReply(turn, () => this.build(last), {
      vocabulary: this.mode === 'none' ? undefined : turn.names,
    });
    const calls = last ? [] : reply.attempts.map((attempt) => turn.check(attempt));
    if (calls.length > 0) return calls;
    if (reply.cutOff) turn.warnings.push('The reply was cut off at the length limit.');
    else if (!reply.hasText && !last)
      throw new WrenchyError(
        'empty-reply',
        `${turn.input.model.name} gave an empty reply. Retry, or choose another tool mode in Settings.`,
      );
    return [];
  }

  async opening(): Promise<Build> {
    return () => this.build(false);
  }
}
