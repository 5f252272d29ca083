import { words } from '../../shared/text';
import type { Tool } from '../../shared/tools';

const BY_VERB: [Tool['effect'], RegExp][] = [
  ['reads', /^(get|list|read|search|find|fetch|query|lookup|show|describe|count|check|calculate|convert)$/],
  ['destroys', /^(delete|remove|drop|clear|purge|reset|erase|cancel|kill|truncate)$/],
  [
    'changes',
    /^(create|add|append|insert|write|save|store|set|update|edit|patch|move|rename|send|post|put|upload|push|commit|merge)$/,
  ],
];

/** What the server says, or else what the verb in the tool's name suggests. A guess never skips an approval. */
export function effectOf(tool: Tool): Tool['effect'] {
  if (tool.effect) return tool.effect;
  const found = words(tool.name).map((word) => BY_VERB.find(([, verbs]) => verbs.test(word))?.[0]);
  return found.find(Boolean);
}
