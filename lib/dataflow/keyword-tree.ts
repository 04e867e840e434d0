interface Node<T> {
  /** The characters on the edge that leads here. */
  label: string;
  children?: Map<string, Node<T>>;
  /** Set where a keyword ends. */
  values?: T[];
}

function countSharedCharacters(label: string, keyword: string, from: number): number {
  let length = 0;
  while (length < label.length && label[length] === keyword[from + length]) length++;
  return length;
}

/** A radix tree that finds which of many keywords a text contains, at a cost that does not depend on how many there are. */
export class KeywordTree<T> {
  private readonly root: Node<T> = { label: '' };

  add(keyword: string, value: T): void {
    let node = this.root;
    for (let at = 0; at < keyword.length; at += node.label.length) {
      node.children ??= new Map();
      const child = node.children.get(keyword.charAt(at)) ?? { label: keyword.slice(at) };
      const shared = countSharedCharacters(child.label, keyword, at);
      const rest = { ...child, label: child.label.slice(shared) };
      const next: Node<T> = rest.label
        ? { label: child.label.slice(0, shared), children: new Map([[rest.label.charAt(0), rest]]) }
        : child;
      node.children.set(keyword.charAt(at), next);
      node = next;
    }
    node.values ??= [];
    node.values.push(value);
  }

  /** For each keyword in the text, the values that were added with it, in order. */
  search(text: string): (readonly T[])[] {
    const found = new Set<T[]>();
    for (let start = 0; start < text.length; start++) {
      let at = start;
      let node = this.root.children?.get(text.charAt(at));
      while (node && text.startsWith(node.label, at)) {
        if (node.values) found.add(node.values);
        at += node.label.length;
        node = node.children?.get(text.charAt(at));
      }
    }
    return [...found];
  }
}
