/** One task by one method, under the same clock and cache state for every method. */
import type { Outcome } from './ledger';
import type { Answer, Method } from './methods/method';
import type { Proxy } from './proxy/proxy';
import type { Ask, Task } from './task';
import type { Entry } from './transcript';

/** For each message. It is there to end a model that never stops, and a slow machine must stay well within it. */
const TIME_LIMIT_MS = 30 * 60_000;

export async function attempt(task: Task, method: Method, proxy: Proxy, limitMs = TIME_LIMIT_MS): Promise<Outcome> {
  const { setting, play } = task.prepare();
  const tap = proxy.tap();
  const log = (entry: Entry): void => void tap.transcript.push(entry);
  const chat = await method.open(setting, log);
  const times: number[] = [];
  let firstCallSeconds: number | undefined;

  const ask: Ask = async (text) => {
    log({ type: 'user', text });
    const signal = AbortSignal.timeout(limitMs);
    const started = performance.now();
    const elapsed = (): number => (performance.now() - started) / 1000;
    // Only the first message starts from a cache that is known to be the same for every method.
    const onCall = (): void => void (times.length === 0 && (firstCallSeconds ??= elapsed()));
    const answer = await chat
      .send(text, signal, onCall)
      .catch((error: unknown): Answer => ({ text: '', error: String(error) }));
    times.push(elapsed());
    const error = signal.aborted ? `No answer within ${limitMs / 1000} s.` : answer.error;
    await proxy.settled();
    log(error ? { type: 'error', text: error } : { type: 'answer', text: answer.text });
    return error ? undefined : answer.text;
  };

  try {
    let cold = false;
    await chat.headStart(new AbortController().signal).catch((error: unknown) => {
      cold = true;
      log({ type: 'error', text: `The head start failed: ${String(error)}` });
    });
    await proxy.settled();
    tap.headStart = false;
    const { why, ...verdict } = await play(ask);
    if (tap.fault) throw tap.fault;
    if (why) log({ type: 'checker', text: why });
    const requests = tap.transcript.filter((entry) => entry.type === 'request');
    const sum = (field: 'read' | 'written', headStart: boolean): number =>
      requests.reduce((total, request) => total + (request.headStart === headStart ? request[field] : 0), 0);
    return {
      ...verdict,
      replayed: requests.some(({ replayed }) => replayed),
      cold,
      seconds: times.reduce((total, time) => total + time, 0),
      firstCallSeconds,
      prefix: sum('read', true),
      read: sum('read', false),
      written: sum('written', false),
      transcript: tap.transcript,
    };
  } finally {
    await chat.close();
  }
}
