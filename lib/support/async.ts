/** Maps the items one after another, so that the first failure is the first item's that fails, and stops the rest. */
export async function mapInSequence<T, R>(items: Iterable<T>, map: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await map(item, results.length));
  return results;
}

/** Takes one item from each source in turn, for as long as any has more. */
export async function* interleaveAsyncIterators<T>(...sources: AsyncIterator<T>[]): AsyncGenerator<T> {
  for (const source of sources) {
    const { done, value } = await source.next();
    if (done) continue;
    yield value;
    sources.push(source);
  }
}
