import type { TokenLikelihood } from '../../shared/models';

/**
 * How likely the model found each option of a one-field decision. The option that it wrote may have won by little,
 * and several verbs may mean one action, so the whole spread says more. Without likelihoods the written one gets all.
 */
export function weigh(options: string[], written: string, tokens: TokenLikelihood[]): Map<string, number> {
  const weights = new Map<string, number>();
  const add = (option: string, weight: number): void => void weights.set(option, (weights.get(option) ?? 0) + weight);
  const start =
    tokens
      .map(({ token }) => token)
      .join('')
      .lastIndexOf(`"${written}"`) + 1;
  let open = options;
  let mass = 1;
  let offset = 0;
  for (const { token, rivals } of start > 0 ? tokens : []) {
    const lead = token.slice(0, Math.max(0, start - offset));
    const said = written.slice(0, Math.max(0, offset - start));
    offset += token.length;
    if (offset <= start) continue;
    const fitting = (text: string): string[] => {
      const [next = '', ...closed] = text.slice(lead.length).split('"');
      if (!text.startsWith(lead) || said + next === '') return [];
      return open.filter((option) => (closed.length > 0 ? option === said + next : option.startsWith(said + next)));
    };
    const usable = rivals.filter((rival) => fitting(rival.token).length > 0);
    // At the first token, what the model wanted to say outside the options counts against all of them.
    const total = said === '' ? 1 : usable.reduce((sum, rival) => sum + rival.probability, 0);
    if (total === 0) break;
    for (const rival of usable.filter((other) => other.token !== token)) {
      const fits = fitting(rival.token);
      const whole = fits.filter((option) => option === said + rival.token.slice(lead.length));
      for (const option of whole.length > 0 ? whole : fits)
        add(option, (mass * rival.probability) / total / (whole.length || fits.length));
    }
    mass *= (usable.find((rival) => rival.token === token)?.probability ?? 0.001) / total;
    open = fitting(token);
    if (open.length <= 1) break;
  }
  add(written, mass);
  return weights;
}
