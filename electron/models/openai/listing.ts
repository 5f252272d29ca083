/** The models of an OpenAI-compatible server. The standard list has only names, so each server's extras are read too. */
import { z } from 'zod';
import { ENDPOINT_PRESETS } from '../../../src/shared/endpoint-presets';
import { msg } from '../../../src/shared/i18n';
import { isObject } from '../../../src/shared/json';
import type { ModelFacts, ModelSummary } from '../../../src/shared/models';
import { bearer } from '../access';
import { isRemote } from '../host';
import { NotCompatible, parseJson, Refusal } from './errors';
import { accepted, wholeText } from './http';

const NOT_FOR_CHAT =
  /embed|rerank|whisper|\btts\b|transcribe|realtime|moderation|dall-e|gpt-image|\b(imagen|veo|sora|davinci|babbage|aqa)\b/i;
/** OpenAI serves these only through its Responses API. */
const RESPONSES_ONLY = /^(gpt-|o\d|codex).*(codex|-pro\b|deep-research)|^codex/;
const THINKERS = /qwen-?3|gpt-?oss|deepseek|\bglm|kimi|think/i;
/** What LM Studio gives a model that it loads on demand. */
const LM_STUDIO_CONTEXT = 4096;

/** A field that is missing or of another shape counts as unknown. */
const maybe = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);
const amount = maybe(z.number().int().positive());

const Entry = z.object({
  id: z.string().min(1),
  owned_by: maybe(z.string()),
  // vLLM, OpenRouter, Groq, Mistral and Claude, in that order.
  max_model_len: amount,
  context_length: amount,
  context_window: amount,
  max_context_length: amount,
  max_input_tokens: amount,
  // llama.cpp
  meta: maybe(z.object({ n_ctx: amount, n_params: amount, size: amount })),
  // Its router: how it starts the model
  status: maybe(z.object({ value: maybe(z.string()), args: maybe(z.array(z.string())) })),
  // LM Studio's own list
  type: maybe(z.string()),
  loaded_context_length: amount,
});
type Entry = z.infer<typeof Entry>;

const LlamaProps = z.object({
  default_generation_settings: maybe(z.object({ n_ctx: amount })),
  modalities: maybe(z.object({ vision: z.boolean() })),
  chat_template: maybe(z.string()),
  chat_template_caps: maybe(z.object({ supports_tools: z.boolean() })),
});

function entriesIn(answer: unknown): Entry[] | undefined {
  const list = isObject(answer) ? answer.data : answer;
  // Ollama's `/v1` says null when it has no model.
  if (list === null) return [];
  return Array.isArray(list) ? list.flatMap((item) => Entry.safeParse(item).data ?? []) : undefined;
}

/** Only llama.cpp gives a model's size. The 1M in a name is its context, and no mixture's 8x7B is small. */
function sizeIn(name: string): number | undefined {
  const [, billions, millions] = /(?<![a-z\d.])(?:(\d+(?:\.\d+)?)b|(\d{3})m)(?![a-z\d])/i.exec(name) ?? [];
  return Number(billions) * 1e9 || Number(millions) * 1e6 || undefined;
}

/** Where a server doesn't say, tools and images are tried: a refusal of either is recovered from. */
export function assumedFacts(
  url: string,
  name: string,
  { tools = true, vision = true, thinking = THINKERS.test(name) } = {},
): ModelFacts {
  const able = Object.entries({ completion: true, tools, vision, thinking });
  return {
    capabilities: able.flatMap(([capability, has]) => (has ? [capability] : [])),
    family: /gpt-?oss/i.test(name) ? 'gptoss' : '',
    parameters: sizeIn(name),
    usualContext: ENDPOINT_PRESETS.find((preset) => preset.url === url)?.contextLength,
  };
}

function factsOf(url: string, entry: Entry, props?: z.infer<typeof LlamaProps>, studio?: Entry): ModelFacts {
  const template = props?.chat_template;
  const assumed = assumedFacts(url, entry.id, {
    tools: props?.chat_template_caps?.supports_tools,
    vision: studio ? studio.type === 'vlm' : props?.modalities?.vision,
    thinking: template ? /enable_thinking|reasoning_effort|<think>/.test(template) : undefined,
  });
  const args = entry.status?.args ?? [];
  const served =
    props?.default_generation_settings?.n_ctx ??
    studio?.loaded_context_length ??
    entry.meta?.n_ctx ??
    (Number(args.find((_, at) => /^(-c|--ctx-size)$/.test(args[at - 1] ?? ''))) || undefined) ??
    entry.max_model_len ??
    entry.context_length ??
    entry.context_window ??
    entry.max_context_length ??
    entry.max_input_tokens;
  return {
    ...assumed,
    parameters: entry.meta?.n_params ?? assumed.parameters,
    maxContext: served ?? studio?.max_context_length,
    usualContext: served ?? (studio ? LM_STUDIO_CONTEXT : assumed.usualContext),
  };
}

export async function listModels(
  { id, url }: { id: string; url: string },
  key: string | undefined,
  signal: AbortSignal,
): Promise<ModelSummary[]> {
  const get = async (address: string, headers = bearer(key)): Promise<unknown> =>
    parseJson(await wholeText(await accepted(address, { headers, signal })));
  // llama.cpp lists its models for anyone, so a wrong key first shows here.
  const extra = (path: string): Promise<unknown> =>
    get(url.replace(/\/v1$/, '') + path).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.status === 401) throw error;
    });

  const entries = entriesIn(
    await get(`${url}/models`).catch((error: unknown) => {
      // Claude's list belongs to its own API, with its own headers. The shape of the error gives it away.
      if (!key || !(error instanceof Refusal) || !/^\s*\{\s*"type"\s*:\s*"error"/.test(error.body)) throw error;
      return get(`${url}/models?limit=1000`, { 'x-api-key': key, 'anthropic-version': '2023-06-01' });
    }),
  );
  if (!entries) throw new NotCompatible(msg('endpoints.sentNoListModels'));
  const owner = entries[0]?.owned_by;
  const props = owner === 'llamacpp' ? LlamaProps.safeParse(await extra('/props')).data : undefined;
  // Its router would load a model in order to answer for it.
  const routed = new Map<string, z.infer<typeof LlamaProps> | undefined>();
  for (const entry of entries.filter(({ status }) => owner === 'llamacpp' && status?.value === 'loaded'))
    routed.set(entry.id, LlamaProps.safeParse(await extra(`/props?model=${encodeURIComponent(entry.id)}`)).data);
  const studio = owner === 'organization_owner' ? entriesIn(await extra('/api/v0/models')) : undefined;

  const models = entries.flatMap((entry): ModelSummary[] => {
    const own = studio?.find((other) => other.id === entry.id);
    const name = owner === 'google' ? entry.id.replace(/^models\//, '') : entry.id;
    // llama.cpp names a model by its path, which says nothing of its kind.
    if (own ? own.type === 'embeddings' : !props && NOT_FOR_CHAT.test(name)) return [];
    if (/^(system|openai)/.test(entry.owned_by ?? '') && RESPONSES_ONLY.test(name)) return [];
    const facts = factsOf(url, entry, entries.length === 1 && !entry.status ? props : routed.get(entry.id), own);
    return [{ endpoint: id, name, bytes: entry.meta?.size ?? 0, remote: isRemote(url, name), facts }];
  });
  const seen = new Set<string>();
  return models.filter(({ name }) => !seen.has(name) && seen.add(name));
}
