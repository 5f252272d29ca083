/**
 * Where a server splits punctuation from spaces, a model sees `"a": "b"` in pieces that it doesn't know. It then opens
 * each string of a form twice, and fills it with junk. JSON without spaces is split as it was in training.
 */
import { isJson } from '../../shared/json';
import type { ModelMessage } from '../../shared/models';

const STRING_OR_SPACE = /("(?:[^"\\]|\\.)*")| /g;

/** A form that the model has filled in, or seems to have, without its spaces. JSON on several lines was written for the user. */
export function tightened(message: ModelMessage): ModelMessage {
  const { role, content } = message;
  const isForm = role === 'assistant' && /^\{.*\}$/.test(content) && isJson(content);
  return isForm ? { ...message, content: content.replace(STRING_OR_SPACE, '$1') } : message;
}
