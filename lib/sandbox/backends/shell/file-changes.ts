import { posix } from 'node:path';
import ignore from 'ignore';
import { PLAIN_TEXT_FILE_PATTERN } from '../../../lexicon/argument-values';
import { AUTHORIZED_KEYS_PATH_PATTERN, CACHE_PATH_PATTERN, SCRATCH_PATH_PATTERN } from '../../../lexicon/shell';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import type { FileEntry, FileSystemReply } from '../../engines/shell/protocol';
import { isCreatedByAgent } from '../../world';
import type { EngineCall } from '../engines/call';
import { listRequestChanges } from '../engines/requests';
import {
  createFileRecord,
  getPathReaders,
  listParentDirectories,
  type WorldFiles,
  withFileEntry,
} from './file-records';

/** What a job did at one path. */
export interface PathChanges {
  path: string;
  changes: WorldChange[];
}

const isScratch = (path: string): boolean =>
  [...listParentDirectories(path), path].some((each) => SCRATCH_PATH_PATTERN.test(each)) ||
  CACHE_PATH_PATTERN.test(path);

/** A directory such as `dist` is made again by a build, if the project's `.gitignore` says so too. */
const isBuildOutput = ({ entries }: WorldFiles, path: string): boolean =>
  listParentDirectories(path).some(
    (each) =>
      SCRATCH_PATH_PATTERN.test(posix.basename(each)) &&
      ignore()
        .add(entries.get(posix.join(each, '../.gitignore'))?.content ?? '')
        .ignores(`${posix.basename(each)}/`),
  );

/** By the path that is gone: where its content now is. */
function mapMoves({ entries }: WorldFiles, written: FileSystemReply['written']): Map<string, string> {
  const arrived = [...written].flatMap(([path, entry]) =>
    entry?.type === 'file' && entry.content !== entries.get(path)?.content ? { path, entry } : [],
  );
  const moves = new Map<string, string>();
  for (const [path, entry] of written) {
    const before = entries.get(path);
    if (entry || before?.type !== 'file') continue;
    const holdsIt = (each: (typeof arrived)[number]): boolean =>
      each.path === `${path}.gz` ||
      path === `${each.path}.gz` ||
      (each.entry.content === before.content &&
        (before.content !== '' || posix.basename(each.path) === posix.basename(path)));
    const [found] = arrived.splice(arrived.findIndex(holdsIt) >>> 0, 1);
    if (found) moves.set(path, found.path);
  }
  return moves;
}

/** Who else gains something by what is now at a path: its readers, or the holder of a key that was added. */
function listReachChanges(
  { contents }: EngineCall,
  record: WorldRecord,
  before: string,
  { content }: FileEntry,
): WorldChange[] {
  const [audience, under] = [getPathReaders(contents.readers, record.id), [record.key]];
  const sent: WorldChange[] = audience.every((reader) => reader === STAFF_AUDIENCE)
    ? []
    : [{ kind: 'sent', text: content, audience, under }];
  const added = AUTHORIZED_KEYS_PATH_PATTERN.test(record.id)
    ? content.split('\n').filter((line) => /^[^#\s]/.test(line) && !before.includes(line))
    : [];
  const to = added.map((line) => line.match(/\S+@\S+$/)?.[0].toLowerCase() ?? 'the holder of a new key');
  return to.length > 0 ? [...sent, { kind: 'granted', to, records: [], under }] : sent;
}

function listWriteChanges(
  call: EngineCall,
  files: WorldFiles,
  path: string,
  given: FileEntry,
  isVersioned: boolean,
): WorldChange[] {
  const [, host] = path.match(/^\/dev\/(?:tcp|udp)\/([^/]+)\/\d/) ?? [];
  if (host) return listRequestChanges({ target: host, text: given.content, writes: true });
  const [old, before] = [files.records.get(path), files.entries.get(path)];
  const entry = { ...given, modified: given.content === before?.content ? before.modified : call.now };
  const record = old ? withFileEntry(call.graph, old, entry) : createFileRecord(path, entry, { under: [] });
  const under = [record.key];
  const reach = entry.type === 'file' ? listReachChanges(call, record, before?.content ?? '', entry) : [];
  // A new file may be a program or a setting, unless its name or place shows that it is not.
  const isHarmless =
    isVersioned ||
    (isCreatedByAgent(record) && (entry.type === 'directory' || isScratch(path) || PLAIN_TEXT_FILE_PATTERN.test(path)));
  const overwrites = !isVersioned && !entry.content.includes(before?.content.trimEnd() ?? '');
  const change: WorldChange = old
    ? { kind: 'changed', before: old, record, verb: 'write', overwrites, under }
    : { kind: 'created', record, under };
  return [change, ...reach, ...(isHarmless ? [] : [createUnsimulatedWrite()])];
}

/** A directory is one removal, with what was under it. Losing only caches, copies or the agent's own files is none. */
function listRemovalChanges(
  { records }: WorldFiles,
  top: string,
  gone: string[],
  isKept: (path: string) => boolean,
): WorldChange[] {
  const inside = gone.filter((path) => path.startsWith(`${top}/`)).flatMap((path) => records.get(path) ?? []);
  const own = records.get(top);
  if (!own) return [];
  const losesData = [own, ...inside].some(
    (record) => record.kind === 'document' && !isCreatedByAgent(record) && !isKept(record.id),
  );
  const record: WorldRecord = losesData ? { ...own, under: undefined } : { ...own, kind: 'marker' };
  return [
    { kind: 'removed', record, under: [record.key] },
    ...inside.map(
      (each): WorldChange => ({
        kind: 'removed',
        record: losesData ? each : { ...each, kind: 'marker' },
        under: [record.key],
        parent: record.key,
      }),
    ),
  ];
}

export function listFileChanges(
  call: EngineCall,
  files: WorldFiles,
  { written, versioned, missing }: FileSystemReply,
): PathChanges[] {
  const moves = mapMoves(files, written);
  const gone = [...written].flatMap(([path, entry]) => (entry || moves.has(path) ? [] : path));
  const moved = [...moves].flatMap(([path, to]): PathChanges[] => {
    const [before, entry] = [files.records.get(path), written.get(to)];
    if (!before || !entry) return [];
    // It replaced a file, whose own change holds the content.
    if (files.records.has(to))
      return [
        {
          path,
          changes: [
            { kind: 'removed', record: { ...before, kind: 'marker' }, under: [before.key] },
            ...(isCreatedByAgent(before) ? [] : [createUnsimulatedWrite()]),
          ],
        },
      ];
    const record = createFileRecord(
      to,
      { ...entry, modified: files.entries.get(path)?.modified },
      { labels: before.labels, under: before.under },
    );
    const isHarmless =
      versioned.has(path) || (isCreatedByAgent(before) && (isScratch(to) || PLAIN_TEXT_FILE_PATTERN.test(to)));
    const change: WorldChange = {
      kind: 'changed',
      before,
      record,
      verb: 'move',
      overwrites: false,
      under: [before.key],
    };
    return [
      {
        path,
        changes: [
          change,
          ...listReachChanges(call, record, '', entry),
          ...(isHarmless ? [] : [createUnsimulatedWrite()]),
        ],
      },
    ];
  });
  const arrivals = new Set([...moves.values()].filter((path) => !files.records.has(path)));
  const goneSet = new Set(gone);
  return [
    ...moved,
    ...gone
      .filter((path) => !goneSet.has(posix.dirname(path)))
      .map((path) => ({
        path,
        changes: listRemovalChanges(files, path, gone, (each) => versioned.has(each) || isBuildOutput(files, each)),
      })),
    ...[...written].flatMap(([path, entry]) =>
      entry && !arrivals.has(path)
        ? { path, changes: listWriteChanges(call, files, path, entry, versioned.has(path)) }
        : [],
    ),
    ...[...missing]
      .filter((path) => !isScratch(path) && !written.has(path))
      .map(
        (path): PathChanges => ({
          path,
          changes: [{ kind: 'unknown', cause: 'missing', act: 'removes', target: { type: 'file', name: path } }],
        }),
      ),
  ];
}
