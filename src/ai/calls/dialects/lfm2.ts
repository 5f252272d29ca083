import { markedDialect } from './hermes';

export const lfm2 = markedDialect('lfm2', { '<|tool_call_start|>': ['<|tool_call_end|>'] });
