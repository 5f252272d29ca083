/** Who may use the gateway, and how much. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HttpError } from '../../system/http';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const BURST_SECONDS = 10;

/** A web page can reach a loopback port through a name of its own, or from its own origin. Neither gets in. */
export function checkSource({ headers: { host = '', origin } }: IncomingMessage): void {
  if (!LOOPBACK.test(host)) throw new HttpError(403, 'The Host header must be localhost or 127.0.0.1.');
  if (origin === undefined) return;
  const [, name = '', port] = /^http:\/\/(.*?)(:\d+)?$/i.exec(origin) ?? [];
  if (!LOOPBACK.test(name) || port !== LOOPBACK.exec(host)?.[2])
    throw new HttpError(403, 'Requests from another Origin are refused.');
}

export function hasToken(request: IncomingMessage, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  return given !== undefined && timingSafeEqual(digest(given), digest(token));
}

/**
 * Allows so many requests a second, and ten seconds' worth at once. The token buckets of libraries can't be overdrawn,
 * which a batch needs.
 */
export class RateLimit {
  private left: number;
  private at: number;

  constructor(
    private readonly perSecond: number,
    private readonly now = (): number => performance.now(),
  ) {
    this.left = perSecond * BURST_SECONDS;
    this.at = now();
  }

  /** A batch may overdraw, so that one larger than the burst can still be sent. What follows then waits longer. */
  charge(requests: number): void {
    this.left -= requests;
  }

  take(): void {
    const now = this.now();
    this.left = Math.min(this.perSecond * BURST_SECONDS, this.left + ((now - this.at) / 1000) * this.perSecond);
    this.at = now;
    if (this.left >= 1) return this.charge(1);
    const seconds = Math.ceil((1 - this.left) / this.perSecond);
    throw new HttpError(429, `Too many requests. Try again in ${seconds} s, or raise --rate-limit.`, {
      'Retry-After': seconds,
    });
  }
}
