/** Makes a Go template for Ollama from a model's Jinja one, by rendering a conversation of marks and keeping what lies between them. */
import { Template } from '@huggingface/jinja';
import { escapeRegExp } from '../../src/shared/text';

export interface GoTemplate {
  template: string;
  stop?: string[];
}

const [SYSTEM, FIRST, REPLY, SECOND, DATE, TOOL] = ['QQs', 'QQu', 'QQa', 'QQv', 'QQd', 'QQt'];
const CONVERSATION = Object.entries({
  [SYSTEM]: 'system',
  [FIRST]: 'user',
  [REPLY]: 'assistant',
  [SECOND]: 'user',
}).map(([content, role]) => ({ role, content }));
export const TOOLS = [{ type: 'function', function: { name: TOOL, description: 'x', parameters: { type: 'object' } } }];
/** Where the one tool stands, in whichever way the template prints it. */
const PRINTED_TOOL = new RegExp(`\\{\\s*["']type["']: ?["']function["'][^]*?${TOOL}[^]*?["']object["'](\\s*\\}){3}`);

/** Undefined if the template refuses it. The start token is left to the tokenizer. */
export function renderSample(
  source: string,
  { endToken = '', tools }: { endToken?: string; tools?: unknown[] } = {},
): string | undefined {
  try {
    return new Template(source.replace(/strftime_now\([^)]*\)/g, `"${DATE}"`)).render({
      messages: CONVERSATION,
      bos_token: '',
      eos_token: endToken,
      add_generation_prompt: true,
      enable_thinking: false,
      ...(tools && { tools }),
    });
  } catch {
    return undefined;
  }
}

function gapsIn(rendered = ''): string[] | undefined {
  const pattern = `^([^]*)${[SYSTEM, FIRST, REPLY, SECOND].map(escapeRegExp).join('([^]*)')}([^]*)$`;
  return new RegExp(pattern).exec(rendered)?.slice(1);
}

const literal = (text = ''): string =>
  text.replace(/\{\{|\{$/g, (braces) => `{{ "${braces}" }}`).replaceAll(DATE, '{{ currentDate }}');

/** Only for calls that are JSON in `<tool_call>` tags, since a template seldom shows how any other kind is written. */
function openingWithTools(source: string, endToken: string): string | undefined {
  // A template that prints a tool as Python would gets a text in its place.
  const rendered =
    renderSample(source, { endToken, tools: TOOLS }) ?? renderSample(source, { endToken, tools: [TOOL] });
  const [before, after] = gapsIn(rendered) ?? [];
  const opening = `${before}${SYSTEM}${after}`;
  const [head, tail, ...more] = opening.replace(PRINTED_TOOL, TOOL).split(TOOL);
  const isWhole = PRINTED_TOOL.test(opening) || opening.includes(`\n${TOOL}\n`);
  if (!isWhole || more.length > 0 || !/<tool_call>\s*\{+"name"/.test(opening)) return undefined;
  const tools = '{{ range $at, $tool := .Tools }}{{ if $at }}\n{{ end }}{{ json $tool }}{{ end }}';
  return `${literal(head)}${tools}${literal(tail)}`.replace(SYSTEM, '{{ .System }}');
}

/** Ollama learns how a call starts from the text after `if .ToolCalls`. Without that, it leaves calls in the reply. */
const CALLS =
  '{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>\n{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}\n</tool_call>{{ end }}{{ end }}';

export function derivedTemplate(source: string, endToken = ''): GoTemplate | undefined {
  const gaps = gapsIn(renderSample(source, { endToken }));
  if (!gaps?.[3]?.trim()) return undefined;
  const [beforeSystem, afterSystem, beforeReply, afterReply, beforeNewReply] = gaps.map((gap) => literal(gap));
  const plain = `${beforeSystem}{{ .System }}${afterSystem}`;
  const withTools = openingWithTools(source, endToken);
  const isLast = 'eq (len (slice $.Messages $at)) 1';
  const nextIsReply = `eq (index (slice $.Messages $at) 1).Role "assistant"`;
  const template = [
    withTools ? `{{ if .Tools }}${withTools}{{ else }}${plain}{{ end }}` : plain,
    '{{ range $at, $_ := .Messages }}',
    `{{ if eq .Role "assistant" }}{{ .Content }}${withTools ? CALLS : ''}{{ if not (${isLast}) }}${afterReply}{{ end }}`,
    '{{ else if ne .Role "system" }}{{ .Content }}',
    `{{ if ${isLast} }}${beforeNewReply}{{ else if ${nextIsReply} }}${beforeReply}{{ else }}\n\n{{ end }}`,
    '{{ end }}{{ end }}',
  ].join('');
  // Only a special token may end a reply. Ordinary text, such as ###, could be part of one.
  const end = /^\s*(<[^<>\s]+>)/.exec(gaps[3])?.[1];
  return { template, ...(end && { stop: [end] }) };
}
