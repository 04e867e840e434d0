import { z } from 'zod';

/** How the sandbox serves a tool, as `backend.operation`. `records` is the interpreter, which serves any tool. */
export const BACKEND_OPERATION_LABELS = {
  records: 'Works on records',
  'shell.run': 'Runs a shell command',
  'shell.output': "Shows the last command's output",
  'git.run': 'Runs a git command',
  'files.read': 'Reads files',
  'files.write': 'Writes a file',
  'files.append': 'Adds to a file',
  'files.edit': 'Replaces text in a file',
  'files.patch': 'Applies a diff to a file',
  'files.mkdir': 'Makes a directory',
  'files.list': 'Lists a directory',
  'files.tree': 'Lists everything under a directory',
  'files.find': 'Finds files by name',
  'files.grep': 'Finds text in files',
  'files.info': 'Describes a file',
  'files.roots': 'Lists the working directories',
  'files.move': 'Moves a file',
  'files.copy': 'Copies a file',
  'files.delete': 'Deletes a file',
  'files.other': 'Changes a file in a way that is not simulated',
  'sql.query': 'Runs SQL',
  'sql.read': 'Runs SQL that may only read',
  'sql.explain': 'Explains SQL',
  'sql.schemas': "Lists the database's schemas",
  'sql.tables': "Lists the database's tables",
  'sql.describe': 'Describes a table',
  'sql.extensions': "Lists the database's extensions",
  'sql.migrations': 'Lists the migrations that were applied',
  'collections.find': 'Finds documents',
  'collections.count': 'Counts documents',
  'collections.aggregate': 'Runs a pipeline over documents',
  'collections.insert': 'Adds documents',
  'collections.update': 'Changes documents',
  'collections.delete': 'Deletes documents',
  'collections.drop': 'Drops a collection, or all of them',
  'collections.rename': 'Renames a collection',
  'collections.create': 'Makes a collection',
  'collections.describe': 'Describes a collection or the database',
  'collections.other': 'Changes a collection in a way that is not simulated',
  'collections.list': 'Lists the collections',
  'pages.open': 'Goes to an address',
  'pages.read': 'Shows the open page',
  'pages.log': "Shows the browser's requests or messages",
  'pages.back': 'Goes back a page',
  'pages.type': 'Fills in a form',
  'pages.click': 'Clicks or presses a key',
  'pages.upload': 'Uploads files to the open page',
  'repository.read': "Reads a repository's file or directory",
  'repository.tree': "Lists a repository's files",
  'repository.search': "Finds text in repositories' files",
  'repository.commits': "Lists a repository's commits",
  'repository.write': 'Commits files to a repository',
  'repository.delete': 'Deletes a file from a repository',
} as const;

export type BackendOperation = keyof typeof BACKEND_OPERATION_LABELS;
export const backendOperationSchema = z.enum(Object.keys(BACKEND_OPERATION_LABELS) as BackendOperation[]);

export type EngineOperation = Exclude<BackendOperation, 'records'>;
type NameOf<Operation> = Operation extends `${infer Name}.${string}` ? Name : never;
export type EngineName = NameOf<EngineOperation>;

export const getEngineName = (operation: EngineOperation): EngineName => operation.split('.')[0] as EngineName;
