import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readText } from '../system/text';

/** The Jinja chat template that a model came with. */
export async function sourceTemplate(weights: string): Promise<string | undefined> {
  if (!weights.endsWith('.safetensors')) {
    const { gguf } = await import('@huggingface/gguf');
    const { metadata } = await gguf(weights, { allowLocalFile: true });
    return (metadata as Record<string, unknown>)['tokenizer.chat_template'] as string | undefined;
  }
  const [own, config] = ['chat_template.jinja', 'tokenizer_config.json'].map((name) => join(dirname(weights), name));
  if (own && existsSync(own)) return readText(own);
  const template =
    config && existsSync(config)
      ? (JSON.parse(readText(config)) as { chat_template?: unknown }).chat_template
      : undefined;
  return typeof template === 'string' ? template : undefined;
}

/**
 * A better template than the one Ollama gave an import, if there is one. Ollama knows few templates, falls back to
 * the bare prompt, and nearly always leaves out the tools that the model was trained with.
 */
export async function betterTemplate(
  source: string,
  detected: { template: string; capabilities: string[]; modelfile: string },
): Promise<{ template: string; stop?: string[] } | undefined> {
  const bare = /^\s*(\{\{ \.Prompt \}\})?\s*$/.test(detected.template);
  const lostTools = source.includes('tools') && !detected.capabilities.includes('tools');
  if (/^RENDERER /m.test(detected.modelfile) || (!bare && !lostTools)) return undefined;
  const { convertGGUFTemplateToOllama } = await import('@huggingface/ollama-utils');
  const mapped = convertGGUFTemplateToOllama({ chat_template: source } as Parameters<
    typeof convertGGUFTemplateToOllama
  >[0])?.ollama;
  if (!mapped || (!bare && !mapped.template.includes('.Tools'))) return undefined;
  // Printed plainly, a tool comes out as Go struct text and not as JSON.
  return { template: mapped.template.replaceAll('{{ .Function }}', '{{ json .Function }}'), stop: mapped.params?.stop };
}
