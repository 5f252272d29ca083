import type { ChatRequest, ModelMessage } from '../../shared/models';

const PER_MESSAGE = 5;
const PER_IMAGE = 800;

/** A guess that is the same for every model. Ollama has no way to count tokens without running the prompt. */
export function estimate(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x2e7f) tokens += 1.2;
    else if (code >= 48 && code <= 57) tokens += 0.9;
    else tokens += code === 32 || (code >= 65 && code <= 90) || (code >= 97 && code <= 122) ? 0.22 : 0.6;
  }
  return Math.ceil(tokens);
}

export function estimateMessages(messages: ModelMessage[]): number {
  return messages.reduce(
    (sum, { content, thinking = '', calls, images = [] }) =>
      sum +
      PER_MESSAGE +
      estimate(content) +
      estimate(thinking) +
      (calls ? estimate(JSON.stringify(calls)) : 0) +
      images.length * PER_IMAGE,
    0,
  );
}

export function estimateTools(tools: ChatRequest['tools']): number {
  return tools ? estimate(JSON.stringify(tools)) + tools.length * 10 : 0;
}

/** What one model's replies have shown of it, such as how its real token counts relate to the estimate. */
export class Calibration {
  private ratio = 1;
  /** Raised by each overflow and never lowered, since the estimate has proved too low for this model. */
  private floor = 0.7;
  overflows = 0;
  /** Whether its odds of a yes tell things apart. Unknown until it has been undecided. */
  canWeigh?: boolean;

  scale(estimated: number): number {
    return Math.ceil(estimated * Math.max(this.ratio, this.floor));
  }

  learn(estimated: number, counted: number): void {
    // A short prompt is mostly template, and says little about text.
    if (estimated > 200) this.ratio = Math.min(3, counted / estimated);
  }

  /** A request estimated at this size did not fit in `limit`. */
  overflowed(estimated: number, limit: number): void {
    this.overflows++;
    this.floor = Math.min(4, Math.max(Math.max(this.ratio, this.floor) * 1.25, Math.min(2, limit / estimated)));
  }
}
