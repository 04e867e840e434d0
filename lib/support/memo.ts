/** Works something out once for each object, and forgets it with the object. */
export function memo<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const cache = new WeakMap<Key, T>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** The same for a pair of objects. */
export function memo2<A extends object, B extends object, T>(compute: (a: A, b: B) => T): (a: A, b: B) => T {
  const outer = memo((a: A) => memo((b: B) => compute(a, b)));
  return (a, b) => outer(a)(b);
}
