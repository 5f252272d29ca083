/**
 * Exact arithmetic: the value is `units` / 10^`scale`. A decimal library drops the zeros of 12.50, and results are
 * shown with their column's own decimals.
 */
export interface Decimal {
  units: bigint;
  scale: number;
}

const unitsAt = ({ units, scale }: Decimal, wanted: number): bigint =>
  wanted === scale ? units : units * 10n ** BigInt(wanted - scale);

export function add(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale };
}

export function compare(a: Decimal, b: Decimal): number {
  const scale = Math.max(a.scale, b.scale);
  return Math.sign(Number(unitsAt(a, scale) - unitsAt(b, scale)));
}

/** With up to four more decimals. If those are not enough, it is rounded to two more, half away from zero. */
export function divide(total: Decimal, by: number): Decimal & { rounded: boolean } {
  const divisor = BigInt(by);
  for (let scale = total.scale; scale <= total.scale + 4; scale++) {
    const units = unitsAt(total, scale);
    if (units % divisor === 0n) return { units: units / divisor, scale, rounded: false };
  }
  const scale = total.scale + 2;
  const doubled = (2n * unitsAt(total, scale)) / divisor;
  return { units: (doubled + (doubled < 0n ? -1n : 1n)) / 2n, scale, rounded: true };
}

export function formatDecimal({ units, scale }: Decimal): string {
  const digits = (units < 0n ? -units : units).toString().padStart(scale + 1, '0');
  const whole = BigInt(digits.slice(0, digits.length - scale)).toLocaleString('en');
  return `${units < 0n ? '-' : ''}${whole}${scale > 0 ? `.${digits.slice(-scale)}` : ''}`;
}

export function toNumber({ units, scale }: Decimal): number {
  return Number(`${units}e-${scale}`);
}
