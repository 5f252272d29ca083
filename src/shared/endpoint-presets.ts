import { msg, type Msg } from './i18n';
import type { Endpoint } from './models';

export interface EndpointPreset extends Pick<Endpoint, 'id' | 'kind'> {
  title: Msg;
  /** Empty where only the user knows it. */
  url: string;
  needsKey: boolean;
  /** The window for a model whose own the provider doesn't list. */
  contextLength?: number;
}

export const ENDPOINT_PRESETS: EndpointPreset[] = [
  { id: 'ollama', title: msg('endpoints.ollamaAnotherMachine'), kind: 'ollama', url: '', needsKey: false },
  { id: 'llama.cpp', title: 'llama.cpp', kind: 'openai', url: 'http://localhost:8080/v1', needsKey: false },
  { id: 'vllm', title: 'vLLM', kind: 'openai', url: 'http://localhost:8000/v1', needsKey: false },
  { id: 'lm-studio', title: 'LM Studio', kind: 'openai', url: 'http://localhost:1234/v1', needsKey: false },
  {
    id: 'openai',
    title: 'OpenAI',
    kind: 'openai',
    url: 'https://api.openai.com/v1',
    needsKey: true,
    contextLength: 128_000,
  },
  {
    id: 'gemini',
    title: 'Gemini',
    kind: 'openai',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    needsKey: true,
    contextLength: 128_000,
  },
  {
    id: 'claude',
    title: 'Claude',
    kind: 'openai',
    url: 'https://api.anthropic.com/v1',
    needsKey: true,
    contextLength: 200_000,
  },
  { id: 'other', title: msg('endpoints.otherOpenaiCompatibleServer'), kind: 'openai', url: '', needsKey: false },
];
