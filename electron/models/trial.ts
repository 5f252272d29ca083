/** Tries a model that was just imported, since a wrong template shows only when it is used. */
import { hasCode, msgOf } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { OLLAMA, type ChatChunk, type ChatRequest } from '../../src/shared/models';
import type { OllamaEndpoint } from './ollama';

const MAX_TOKENS = 120;
const CLOCK = {
  name: 'get_time',
  description: 'Gives the time in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

/** What the user should know of it, if anything. A model that Ollama is too old for throws. */
export async function tryModel(endpoint: OllamaEndpoint, name: string, signal: AbortSignal): Promise<Msg | undefined> {
  const model = { endpoint: OLLAMA, name };
  const { capabilities } = await endpoint.describe(model, signal);
  if (!capabilities.includes('completion')) return undefined;
  const ask = async (content: string, more: Partial<ChatRequest> = {}): Promise<ChatChunk[]> => {
    const think = capabilities.includes('thinking') ? false : undefined;
    const request = {
      model,
      messages: [{ role: 'user' as const, content }],
      temperature: 0,
      maxTokens: MAX_TOKENS,
      think,
    };
    const chunks: ChatChunk[] = [];
    for await (const chunk of endpoint.chat({ ...request, ...more }, signal)) chunks.push(chunk);
    return chunks;
  };
  const isThinking = (chunks: ChatChunk[]): boolean => chunks.some(({ type }) => type === 'thinking');
  try {
    const reply = await ask('Reply with one word: hello');
    const text = reply.map((chunk) => (chunk.type === 'text' ? chunk.text : '')).join('');
    const runsOn = reply.some((chunk) => chunk.type === 'end' && chunk.cutOff) && !text.includes('<think>');
    if (!isThinking(reply) && (!text.trim() || runsOn || /<\|\w+\|>/.test(text)))
      return msg('models.trialNoReply', { name });
    if (!capabilities.includes('tools')) return undefined;
    const answer = await ask('What time is it in Oslo? Use the tool.', { tools: [CLOCK] });
    return isThinking(answer) || answer.some(({ type }) => type === 'call')
      ? undefined
      : msg('models.trialNoCall', { name });
  } catch (error) {
    if (signal.aborted || hasCode(error, 'ollama-outdated')) throw error;
    return msg('models.importedButFailedTest', { name, cause: msgOf(error) });
  }
}
