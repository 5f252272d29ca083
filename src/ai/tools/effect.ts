import { words } from '../../shared/text';
import type { Tool } from '../../shared/tools';

/** Verbs that tools are commonly named with. */
const BY_VERB: [Tool['effect'], RegExp][] = [
  ['reads', /^(get|list|read|search|find|fetch|query|lookup|recall|show|describe|count|check|calculate|convert)$/],
  ['destroys', /^(delete|remove|forget|drop|clear|purge|reset|erase|cancel|kill|truncate)$/],
  [
    'changes',
    /^(create|add|append|insert|write|save|store|remember|set|update|edit|patch|move|rename|send|post|put|upload|push|commit|merge)$/,
  ],
];

export function effectOfVerb(word: string): Tool['effect'] {
  return BY_VERB.find(([, verbs]) => verbs.test(word))?.[0];
}

/** What the server says, or else what the verb in the tool's name suggests. A guess never skips an approval. */
export function effectOf(tool: Tool): Tool['effect'] {
  return tool.effect ?? words(tool.name).map(effectOfVerb).find(Boolean);
}
