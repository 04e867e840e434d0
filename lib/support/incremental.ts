/**
 * Keeps `state` up to date with a list that only grows. Each call of the returned function passes the new items to
 * `add` and returns the state, so every item is handled once, and only if the state is ever needed.
 */
export function createIncrementalIndex<Item, State>(
  items: readonly Item[],
  state: State,
  add: (state: State, item: Item) => void,
): () => State {
  let handled = 0;
  return () => {
    while (handled < items.length) add(state, items[handled++] as Item);
    return state;
  };
}
