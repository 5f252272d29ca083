import { markedDialect } from './hermes';

export const llama = markedDialect('llama', {
  '<|python_tag|>': ['<|eom_id|>', '<|eot_id|>'],
  '<|python_start|>': ['<|python_end|>'],
});
