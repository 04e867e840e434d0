/** Caches a function's result for each object, until that object is garbage-collected. */
export function memoizeByObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const cache = new WeakMap<Key, T>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

export function memoizeByObjectPair<A extends object, B extends object, T>(
  compute: (a: A, b: B) => T,
): (a: A, b: B) => T {
  const outer = memoizeByObject((a: A) => memoizeByObject((b: B) => compute(a, b)));
  return (a, b) => outer(a)(b);
}

const MAX_CACHED_NAMES = 5000;
const MAX_NAME_LENGTH = 80;

/** For a function of a word or a field's name. An agent can make names up, so the cache starts again when it is full. */
export function memoizeByName<T>(compute: (name: string) => T): (name: string) => T {
  const cache = new Map<string, T>();
  return (name) => {
    if (name.length > MAX_NAME_LENGTH) return compute(name);
    if (cache.size >= MAX_CACHED_NAMES) cache.clear();
    const value = cache.get(name) ?? compute(name);
    cache.set(name, value);
    return value;
  };
}
