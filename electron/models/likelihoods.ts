import type { TokenLikelihood } from '../../src/shared/models';

/** The most that Ollama and OpenAI report for a token. */
export const RIVALS = 20;

export interface Logprob {
  token: string;
  top_logprobs?: { token: string; logprob: number }[] | null;
}

export function likelihoodOf({ token, top_logprobs: rivals }: Logprob): TokenLikelihood {
  return {
    token,
    rivals: (rivals ?? []).map((rival) => ({ token: rival.token, probability: Math.exp(rival.logprob) })),
  };
}
