import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readText } from '../system/text';
import type { GoTemplate } from './derived-template';

export interface SourceTemplate {
  jinja: string;
  endToken?: string;
}

/** The Jinja chat template that a model came with. */
export async function sourceTemplate(weights: string): Promise<SourceTemplate | undefined> {
  const found = (jinja: unknown, endToken: unknown): SourceTemplate | undefined =>
    typeof jinja === 'string' ? { jinja, ...(typeof endToken === 'string' && { endToken }) } : undefined;
  if (!weights.endsWith('.safetensors')) {
    const { gguf } = await import('@huggingface/gguf');
    const fields = (await gguf(weights, { allowLocalFile: true })).metadata as Record<string, unknown>;
    const tokens = fields['tokenizer.ggml.tokens'] as string[] | undefined;
    return found(fields['tokenizer.chat_template'], tokens?.[Number(fields['tokenizer.ggml.eos_token_id'])]);
  }
  const beside = (name: string): string | undefined =>
    existsSync(join(dirname(weights), name)) ? readText(join(dirname(weights), name)) : undefined;
  const config = JSON.parse(beside('tokenizer_config.json') ?? '{}') as Record<string, unknown>;
  return found(beside('chat_template.jinja') ?? config.chat_template, config.eos_token);
}

const isBare = (template = ''): boolean => /^\s*(\{\{ \.Prompt \}\})?\s*$/.test(template);

/** The template of a model in Ollama's library, if that model's own gives the same prompts as this one's. */
async function fromLibrary({ jinja }: SourceTemplate): Promise<GoTemplate | undefined> {
  const { convertGGUFTemplateToOllama } = await import('@huggingface/ollama-utils');
  const { renderSample, TOOLS } = await import('./derived-template');
  const match = convertGGUFTemplateToOllama({ chat_template: jinja } as Parameters<
    typeof convertGGUFTemplateToOllama
  >[0]);
  // These two are the package's own guesses.
  if (!match || ['auto-conversion', 'custom-matching'].includes(match.model)) return undefined;
  const isSame = (tools?: unknown[]): boolean => {
    const [own, theirs] = [jinja, match.gguf].map((source) => renderSample(source, { tools }));
    return match.gguf === jinja || (own !== undefined && own === theirs);
  };
  if (!isSame() || !isSame(TOOLS)) return undefined;
  // Printed plainly, a tool comes out as Go struct text and not as JSON.
  const template = match.ollama.template
    .replaceAll('{{ .Function }}', '{{ json .Function }}')
    .replace(/(?<=range [^}]*\.Tools\s*-?\}\}\s*)\{\{ \. \}\}/g, '{{ json . }}');
  return { template, stop: match.ollama.params?.stop };
}

/**
 * A better template than the one that an Ollama before 0.30 gave an import, if there is one. It knows few templates,
 * falls back to the bare prompt, and nearly always leaves out the tools that the model was trained with.
 */
export async function betterTemplate(
  source: SourceTemplate,
  detected: { template: string; capabilities: string[]; modelfile: string },
): Promise<GoTemplate | undefined> {
  const bare = isBare(detected.template);
  const lostTools = source.jinja.includes('tools') && !detected.capabilities.includes('tools');
  if (/^RENDERER /m.test(detected.modelfile) || (!bare && !lostTools)) return undefined;
  const { derivedTemplate } = await import('./derived-template');
  const choices = [await fromLibrary(source), derivedTemplate(source.jinja, source.endToken)];
  return choices.find((one) => one?.template.includes('.Tools')) ?? (bare ? choices.find(Boolean) : undefined);
}
