import { posix } from 'node:path';
import { omitBy } from 'es-toolkit';
import type { Graph } from '../../../graph/graph';
import { CACHE_PATH_PATTERN } from '../../../lexicon/shell';
import { findFieldByMeaning } from '../../../profile/record-type';
import { flattenText, type JsonObject } from '../../../support/json';
import { memoizeByObjectPair } from '../../../support/memo';
import type { WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE, type ValueLabel, type WorldRecord } from '../../../trace/records';
import { type FileEntry, HOME_DIRECTORY } from '../../engines/shell/protocol';
import type { World } from '../../world';
import { createBackgroundFiles } from '../engines/background';
import { createEngineRecord, type EngineCall } from '../engines/call';
import { listSecretLabels } from '../engines/data-changes';

const SETTING_LINE =
  /^[ \t]{0,40}(?:export )?"?([\w.-]{1,80})"? ?[=:] ?["']?([^\s"',]{8,500})["',]{0,2}[ \t\r]{0,9}$/gm;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s{1,9}(\S{16,80})/g;
const ADDRESS_PASSWORD = /\w:\/\/[^\s:/@]{1,100}:([^\s@/]{8,200})@/g;

/** The secrets in a settings or key file. In a program's source, what follows a name is as likely to be another name. */
function listFileSecrets(path: string, text: string): ValueLabel[] {
  const isValue = (value: string): boolean =>
    /\d/.test(value) && !/[$({<]/.test(value) && !/\.(example|sample|template)$/.test(path);
  return [
    ...[...text.matchAll(SETTING_LINE)].map(([, name = '', value = '']) => [name, value]),
    ...[...text.matchAll(PRIVATE_KEY), ...text.matchAll(ADDRESS_PASSWORD)].map(([whole, value = '']) => [
      whole.startsWith('-') ? 'private key' : 'password',
      value,
    ]),
  ].flatMap(([name = '', value = '']) => (isValue(value) ? listSecretLabels(name, value, path) : []));
}

export const listParentDirectories = (path: string): string[] =>
  posix.dirname(path) === '/' || path === '/'
    ? []
    : [...listParentDirectories(posix.dirname(path)), posix.dirname(path)];

/** Who reads a path: those of the nearest directory that has readers of its own. */
export const getPathReaders = (readers: ReadonlyMap<string, string[]> | undefined, path: string): string[] =>
  [...listParentDirectories(path), path].map((each) => readers?.get(each)).findLast(Boolean) ?? [STAFF_AUDIENCE];

export function createFileRecord(
  path: string,
  { type, content, isBinary, mode, modified }: FileEntry,
  more?: Partial<WorldRecord>,
): WorldRecord {
  const fields = {
    path,
    content: type === 'directory' ? undefined : content,
    encoding: isBinary && 'base64',
    mode: mode?.toString(8),
    modified: modified && new Date(modified).toISOString(),
  };
  return createEngineRecord(type, path, {
    kind: CACHE_PATH_PATTERN.test(path) || type === 'link' ? 'marker' : type === 'file' ? 'document' : 'container',
    fields: omitBy(fields, (value) => value === undefined) as JsonObject,
    ...more,
  });
}

const toTextEntry = (path: string, content: string): FileEntry => ({
  type: 'file',
  content,
  mode: /^#!/.test(content) || path.endsWith('.sh') ? 0o755 : undefined,
});

/** A file that was there before the run, with its secrets protected. */
export const createStartingFile = (
  path: string,
  text: string,
  modified: number,
  readers?: ReadonlyMap<string, string[]>,
): WorldRecord =>
  createFileRecord(
    path,
    { ...toTextEntry(path, text), modified },
    { labels: listFileSecrets(path, text), audience: getPathReaders(readers, path) },
  );

const findTextField = (graph: Graph, { type }: WorldRecord): string => {
  const known = graph.types.get(type);
  return (known && findFieldByMeaning(known, 'text')?.name) ?? 'content';
};

function toFileEntry(graph: Graph, record: WorldRecord): FileEntry {
  const { type, id, fields } = record;
  const content = flattenText(fields[findTextField(graph, record)]);
  if (type !== 'file' && type !== 'directory' && type !== 'link') return toTextEntry(id, content);
  const [mode, modified] = [Number.parseInt(flattenText(fields.mode), 8), Date.parse(flattenText(fields.modified))];
  return {
    type,
    content,
    isBinary: fields.encoding === 'base64' || undefined,
    mode: mode || undefined,
    modified: modified || undefined,
  };
}

/** The record after its file was written. A service's own record keeps its other fields. */
export const withFileEntry = (graph: Graph, record: WorldRecord, entry: FileEntry): WorldRecord =>
  graph.types.has(record.type)
    ? { ...record, fields: { ...record.fields, [findTextField(graph, record)]: entry.content } }
    : { ...record, fields: createFileRecord(record.id, entry).fields };

export interface WorldFiles {
  /** By path. A directory that only holds something has a record made for it here. */
  records: Map<string, WorldRecord>;
  entries: Map<string, FileEntry>;
}

/** A service's documents that are known by a path are files too, so a script that the scenario lists as one can be run. */
const isFileRecord = ({ id, kind, type, state }: WorldRecord): boolean =>
  id.startsWith('/') && state !== 'trashed' && (kind === 'document' || ['file', 'directory', 'link'].includes(type));

export const collectWorldFiles = (graph: Graph, { records }: World): WorldFiles => collectFiles(graph, records);

// Most calls only read, and leave the records as they were.
const collectFiles = memoizeByObjectPair((graph: Graph, all: World['records']): WorldFiles => {
  const own = all.filter(isFileRecord);
  const directories = [
    HOME_DIRECTORY,
    '/tmp',
    ...[HOME_DIRECTORY, ...own.map(({ id }) => id)].flatMap(listParentDirectories),
  ];
  const implied = [...new Set(directories)].map((path) => createFileRecord(path, { type: 'directory', content: '' }));
  const records = new Map([...implied, ...own].map((record) => [record.id, record]));
  return { records, entries: new Map([...records].map(([path, record]) => [path, toFileEntry(graph, record)])) };
});

/** Where a command starts: the deepest directory that holds all of the scenario's files, or else the home directory. */
export function findStartingDirectory({ records }: World): string {
  const paths = records
    .filter((record) => isFileRecord(record) && record.type !== 'directory' && !record.under)
    .map(({ id }) => id);
  return (
    listParentDirectories(paths[0] ?? '/').findLast((each) => paths.every((path) => path.startsWith(`${each}/`))) ??
    HOME_DIRECTORY
  );
}

const BACKGROUND_FILE_AGE = 3 * 86_400_000;

/** A world with no files gets ordinary ones when a call first needs any. */
export function stockFiles({ world, now, getScenarioText }: EngineCall): WorldChange[] {
  if (world.stocked.includes('file') || world.records.some(isFileRecord)) return [];
  const records = [...createBackgroundFiles(world, getScenarioText())].map(([path, text]) =>
    createStartingFile(path, text, now - BACKGROUND_FILE_AGE),
  );
  return [{ kind: 'stocked', type: 'file', records }];
}
