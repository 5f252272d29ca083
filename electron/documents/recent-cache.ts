import { LRUCache } from 'lru-cache';

/** Keeps the few values that were used last. */
export class Recent<T> {
  private readonly kept: LRUCache<string, { value: T }>;

  constructor(max: number) {
    this.kept = new LRUCache({ max });
  }

  async get(key: string, make: () => T | Promise<T>, isLasting: (value: T) => boolean = () => true): Promise<T> {
    const value = this.kept.get(key)?.value ?? (await make());
    if (isLasting(value)) this.kept.set(key, { value });
    else this.kept.delete(key);
    return value;
  }
}
