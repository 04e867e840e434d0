import type { PGlite } from '@electric-sql/pglite';

/** The parts of Emscripten's file system that hold state. */
interface FileNode {
  mode: number;
  usedBytes?: number;
  contents?: Uint8Array | Record<string, FileNode>;
}

interface MemoryFileSystem {
  root: FileNode;
  nameTable: unknown[];
  streams: ({ shared: object } | null)[];
  nextInode: number;
}

const CHUNK = 2 ** 20;

function saveFields(target: object): () => void {
  const saved = { ...target };
  return () => Object.assign(target, saved);
}

function saveNode(node: FileNode): (() => void)[] {
  const { contents } = node;
  const restoreFields = saveFields(node);
  if (!contents) return [restoreFields];
  if (ArrayBuffer.isView(contents)) {
    const bytes = contents.slice(0, node.usedBytes);
    return [restoreFields, () => contents.set(bytes)];
  }
  const children = { ...contents };
  return [
    restoreFields,
    () => Object.assign(node, { contents: { ...children } }),
    ...Object.values(children).flatMap(saveNode),
  ];
}

/**
 * Copies the whole of a running PostgreSQL, its memory and its files, and returns a function that puts both back. A
 * rollback would not undo a commit, a session's settings or its counters, and a new instance takes thirty times as long.
 */
export function saveCheckpoint({ Module: program }: PGlite): () => void {
  const files = program.FS as unknown as MemoryFileSystem;
  const blank = Buffer.alloc(CHUNK);
  const isBlank = (at: number): boolean => blank.equals(program.HEAPU8.subarray(at, at + CHUNK));
  let used = Math.floor(program.HEAPU8.length / CHUNK) * CHUNK;
  while (isBlank(used - CHUNK)) used -= CHUNK;
  const memory = program.HEAPU8.slice(0, used);
  const { nameTable, streams, nextInode } = files;
  const [names, open] = [[...nameTable], [...streams]];
  const restores = [
    ...saveNode(files.root),
    ...open.flatMap((stream) => (stream ? [saveFields(stream), saveFields(stream.shared)] : [])),
  ];
  return () => {
    program.HEAPU8.set(memory);
    // Writing to a page that was never used would take up real memory.
    for (let at = used; at < program.HEAPU8.length; at += CHUNK)
      if (!isBlank(at)) program.HEAPU8.fill(0, at, at + CHUNK);
    for (const restore of restores) restore();
    Object.assign(files, { nameTable: [...names], streams: [...open], nextInode });
  };
}
