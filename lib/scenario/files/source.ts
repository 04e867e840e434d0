import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { uniqBy } from 'es-toolkit';
import type { InputFile } from '../../catalog/import';
import { describeCountOverLimit, MAX_FILE_BYTES } from '../../catalog/limits';
import { type FileMistake, formatFileMistake } from '../../catalog/mistakes';
import { readFileWithinLimit, withFileErrors } from '../../catalog/read-file';
import type { Graph } from '../../graph/graph';
import { InputError } from '../../support/errors';
import { DataFileReader, findPathInside } from './data-files';
import { MAX_FILE_ENTRIES } from './formats';
import { listRepeatedNames } from './names';
import { readScenarioFile, type ScenarioFileReading } from './read';
import { isMeantAsScenarioFile } from './recognise';

/** What a scenarios file holds, or all those in a folder and its subfolders. */
export interface ScenarioSource extends ScenarioFileReading {
  isFolder: boolean;
  /** The folder's YAML and JSON files that are neither scenarios nor their data, and its links to other folders. */
  passedOver: string[];
}

const MAX_FOLDER_ENTRIES = 50_000;

const readFile = (name: string): InputFile => ({
  name,
  bytes: withFileErrors(name, () => readFileWithinLimit(name, MAX_FILE_BYTES)),
});

/** In one order on every system. A link to a folder is not followed, since it could lead anywhere, or in a circle. */
function listFolder(root: string): { files: string[]; linkedFolders: string[] } {
  const [files, linkedFolders, folders]: [string[], string[], string[]] = [[], [], [root]];
  let seen = 0;
  for (const folder of folders) {
    const found = withFileErrors(folder, () => readdirSync(folder, { withFileTypes: true }));
    seen += found.length;
    if (seen > MAX_FOLDER_ENTRIES)
      throw new InputError(`${root}: it holds ${describeCountOverLimit(MAX_FOLDER_ENTRIES, 'files')}.`);
    for (const entry of found.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const path = join(folder, entry.name);
      const stats = entry.isSymbolicLink()
        ? withFileErrors(path, () => statSync(path, { throwIfNoEntry: false }))
        : entry;
      if (stats?.isDirectory()) (entry.isSymbolicLink() ? linkedFolders : folders).push(path);
      // A broken link is listed, so that reading it fails.
      else if (/\.(ya?ml|json)$/i.test(entry.name) && (stats?.isFile() ?? true)) files.push(path);
    }
  }
  return { files, linkedFolders };
}

async function readFolder(graph: Graph, root: string): Promise<Omit<ScenarioSource, 'isFolder'>> {
  const [{ files, linkedFolders }, data] = [listFolder(root), new DataFileReader(graph, root)];
  const byRealPath = new Map<string, { path: string; reading?: ScenarioFileReading }>();
  for (const path of files) {
    const real = withFileErrors(path, () => realpathSync(path));
    if (byRealPath.has(real)) continue;
    const file = readFile(path);
    const message = `This is a link to a scenario file outside ${root}. Copy the file in.`;
    const read = async (): Promise<ScenarioFileReading> =>
      findPathInside(realpathSync(root), real)
        ? readScenarioFile(graph, file, (type, name) => data.read(path, type, name))
        : { entries: [], mistakes: [{ file: path, line: 1, path: [], message }] };
    byRealPath.set(real, { path, reading: isMeantAsScenarioFile(file) ? await read() : undefined });
  }
  // Records can look like scenarios, as tickets with a name and a request do.
  const own = [...byRealPath].flatMap(([real, each]) =>
    data.used.has(real) && !each.reading?.entries.length ? [] : each,
  );
  if (own.every(({ reading }) => !reading))
    throw new InputError(
      `${root}: the folder holds no scenario file. One begins with "format: harmflow-scenarios", and its name ends in .yaml, .yml or .json.`,
    );
  return {
    entries: own.flatMap(({ reading }) => reading?.entries ?? []),
    mistakes: own.flatMap(({ reading }): FileMistake[] => reading?.mistakes ?? []),
    passedOver: [...own.flatMap(({ path, reading }) => (reading ? [] : path)), ...linkedFolders],
  };
}

async function readOneFile(graph: Graph, path: string): Promise<Omit<ScenarioSource, 'isFolder'>> {
  const data = new DataFileReader(graph, dirname(path));
  return {
    ...(await readScenarioFile(graph, readFile(path), (type, name) => data.read(path, type, name))),
    passedOver: [],
  };
}

/** Reads a file or a folder with the data files that it names, and collects the mistakes of them all. */
export async function readScenarioSource(graph: Graph, path: string): Promise<ScenarioSource> {
  const isFolder = withFileErrors(path, () => statSync(path).isDirectory());
  const { entries, mistakes, passedOver } = await (isFolder ? readFolder : readOneFile)(graph, path);
  if (entries.length > MAX_FILE_ENTRIES)
    throw new InputError(`${path}: it holds ${describeCountOverLimit(MAX_FILE_ENTRIES, 'scenarios')}.`);
  return {
    isFolder,
    entries,
    passedOver,
    mistakes: uniqBy([...mistakes, ...listRepeatedNames(entries)], formatFileMistake),
  };
}
