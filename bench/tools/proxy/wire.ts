/** Ollama's chat requests and replies, as far as the proxy reads them. */
export interface WireMessage {
  role: string;
  content?: string;
  thinking?: string;
  tool_calls?: { id?: string; function: { name: string; arguments: unknown } }[];
  tool_call_id?: string;
}

export interface WireRequest {
  model: string;
  messages?: WireMessage[];
  tools?: { function: { name: string } }[];
  format?: unknown;
  keep_alive?: unknown;
}

export interface WireReply {
  message: WireMessage;
  /** It came to its end without an error. */
  complete: boolean;
  error?: string;
  promptTokens?: number;
  written: number;
}

interface Line {
  message?: WireMessage;
  done?: boolean;
  error?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

function linesOf(body: string): Line[] {
  return body.split('\n').flatMap((line) => {
    try {
      return [JSON.parse(line) as Line];
    } catch {
      // The end of the body, or a line that was cut short with it.
      return [];
    }
  });
}

export function replyOf(body: string): WireReply {
  const lines = linesOf(body);
  const parts = lines.flatMap(({ message }) => message ?? []);
  const end = lines.find(({ done }) => done);
  const error = lines.find((line) => line.error)?.error;
  return {
    message: {
      role: 'assistant',
      content: parts.map((part) => part.content ?? '').join(''),
      thinking: parts.map((part) => part.thinking ?? '').join(''),
      tool_calls: parts.flatMap((part) => part.tool_calls ?? []),
    },
    complete: !!end && !error,
    error,
    promptTokens: end?.prompt_eval_count,
    // A stream that was left early has no count, and about one token a line.
    written: end?.eval_count ?? parts.length,
  };
}

export function textOf({ thinking, content, tool_calls: calls = [] }: WireMessage): string {
  const written = calls.map((call) => JSON.stringify({ name: call.function.name, arguments: call.function.arguments }));
  return [thinking && `<think>${thinking}</think>`, content, ...written].filter(Boolean).join('\n');
}
