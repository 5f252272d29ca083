import { markedDialect } from './hermes';

export const granite = markedDialect('granite', { '<|tool_call|>': ['<|/tool_call|>', '<|end_of_text|>'] });
