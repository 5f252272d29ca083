/** Keeps the few values that were used last. */
export class Recent<T> {
  private readonly values = new Map<string, T>();

  constructor(private readonly most: number) {}

  async get(key: string, make: () => T | Promise<T>, isLasting: (value: T) => boolean = () => true): Promise<T> {
    const value = this.values.get(key) ?? (await make());
    this.values.delete(key);
    if (isLasting(value)) this.values.set(key, value);
    for (const old of [...this.values.keys()].slice(0, -this.most)) this.values.delete(old);
    return value;
  }
}
