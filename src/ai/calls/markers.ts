/** Text that is neither prose nor a call, as the model families write it. */

/** What opens thinking, and what ends it. */
export const THINKING: Record<string, string[]> = {
  '<think>': ['</think>'],
  '<thinking>': ['</thinking>'],
  '[THINK]': ['[/THINK]'],
  '<|channel>thought': ['<channel|>'],
  '<|channel|>analysis<|message|>': ['<|end|>', '<|start|>'],
};

/** Ends thinking whose opener was in the prompt or was stripped. */
export const THINKING_ENDS = ['</think>', 'assistantfinal'];

/** The model goes on to make up what its call returned. */
export const INVENTED_RESULT = [
  '<tool_response>',
  '<tool_result>',
  '<function_results>',
  '<|tool_response',
  '<start_function_response>',
  '[TOOL_RESULTS]',
  '<｜tool▁output',
  '<|start|>functions.',
  '```tool_output',
  '```tool_result',
  '\nObservation:',
  '\nResult:',
  '\nResult of ',
  '\nTool result',
];

/** Template tokens that leak into replies. */
export const NOISE = [
  '<|start|>assistant',
  '<|channel|>final<|message|>',
  '<|channel|>commentary<|message|>',
  '<|return|>',
  '<|end|>',
  '<|im_end|>',
  '<|eot_id|>',
  '<end_of_turn>',
];
