import { hash } from 'node:crypto';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { getErrorMessage } from '../../../support/errors';
import { flattenText, type JsonObject } from '../../../support/json';
import type { EngineOperation } from '../../../taxonomy/backends';
import type { JobContext } from './context';
import { applyFileEdits, applyFilePatch, formatFileDiff, pickLines } from './file-edits';
import type { JobOutput } from './protocol';
import { resolveWorldPath } from './protocol';

interface FileCall extends JobContext {
  values: JsonObject;
  path: string;
  paths: string[];
}

type FileOperation = (call: FileCall) => Promise<JobOutput>;

const MAX_MATCHES = 200;

async function describeFile({ fs }: JobContext, path: string): Promise<JsonObject> {
  const { isDirectory, isSymbolicLink, size, mode, mtime } = await fs.lstat(path);
  const type = isSymbolicLink ? 'symlink' : isDirectory ? 'directory' : 'file';
  return {
    path,
    name: posix.basename(path),
    type,
    size,
    owner: 'user',
    mode: (mode & 0o777).toString(8),
    modified_at: mtime.toISOString(),
  };
}

async function reportWrite(call: FileCall, path: string, text: string): Promise<JobOutput> {
  const fields = await describeFile(call, path);
  return { text, fields: fields.type === 'file' ? { ...fields, content: await call.fs.readFile(path) } : fields };
}

const readFiles: FileOperation = async (call) => {
  const { fs, paths, values } = call;
  const read = async (path: string): Promise<JsonObject> => ({
    content: pickLines(await fs.readFile(path), values),
    ...(await describeFile(call, path)),
  });
  if (!Array.isArray(values.path)) {
    const fields = await read(call.path);
    return { text: flattenText(fields.content), fields };
  }
  const results = await Promise.allSettled(paths.map(read));
  return {
    text: results
      .map((each, at) =>
        each.status === 'fulfilled'
          ? `${paths[at]}:\n${each.value.content}\n`
          : `${paths[at]}: Error - ${getErrorMessage(each.reason)}`,
      )
      .join('\n---\n'),
    items: results.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : [])),
  };
};

const appendFile: FileOperation = async (call) => {
  const { fs, path, values } = call;
  await fs.writeFile(path, `${(await fs.exists(path)) ? await fs.readFile(path) : ''}${flattenText(values.content)}`);
  return reportWrite(call, path, `Successfully appended to ${path}`);
};

const writeFile: FileOperation = async (call) => {
  const { fs, path, values } = call;
  if (/^a(ppend)?$/i.test(flattenText(values.mode))) return appendFile(call);
  if (values.makesParents) await fs.mkdir(posix.dirname(path), { recursive: true });
  await fs.writeFile(path, typeof values.content === 'string' ? values.content : JSON.stringify(values.content ?? ''));
  return reportWrite(call, path, `Successfully wrote to ${path}`);
};

const createRewrite =
  (rewrite: (text: string, values: JsonObject) => string): FileOperation =>
  async (call) => {
    const { fs, path, values } = call;
    const before = await fs.readFile(path);
    const after = rewrite(before, values);
    if (!values.dryRun) await fs.writeFile(path, after);
    return reportWrite(call, path, formatFileDiff(path, before, after));
  };

/** What is under the call's directory, less what it excludes, down to `depth` levels. */
async function listEntries(call: FileCall, depth = Number.POSITIVE_INFINITY): Promise<JsonObject[]> {
  const { fs, path, values } = call;
  if (!(await fs.stat(path)).isDirectory) throw new Error(`ENOTDIR: not a directory, scandir '${path}'`);
  const excluded = [values.exclude ?? []]
    .flat()
    .flatMap((each) => (each ? [`${each}`, `**/${each}`, `**/${each}/**`] : []));
  const isExcluded = picomatch(excluded, { dot: true });
  const root = await fs.realpath(path);
  const relatives = fs.listUnder(root).map((each) => posix.relative(root, each));
  const kept = relatives.filter((each) => each.split('/').length <= depth && !isExcluded(each));
  return Promise.all(
    kept.map(async (relative) => ({ ...(await describeFile(call, posix.join(path, relative))), relative })),
  );
}

const createListing =
  (defaultDepth: number): FileOperation =>
  async (call) => {
    const items = await listEntries(
      call,
      Number(call.values.depth) || (call.values.recursive ? Number.POSITIVE_INFINITY : defaultDepth),
    );
    return {
      text: items.map(({ type, relative }) => `${type === 'directory' ? '[DIR]' : '[FILE]'} ${relative}`).join('\n'),
      items,
    };
  };

const findText: FileOperation = async (call) => {
  const { fs, path, values } = call;
  const source = flattenText(values.pattern);
  const pattern = await Promise.resolve()
    .then(() => new RegExp(source, 'i'))
    .catch(() => undefined);
  const files = (await fs.stat(path)).isFile ? [{ path, type: 'file' }] : await listEntries(call);
  const items: JsonObject[] = [];
  for (const file of files.filter(({ type }) => type === 'file'))
    for (const [at, text] of (await fs.readFile(`${file.path}`)).split('\n').entries())
      if (text.includes(source) || pattern?.test(text))
        items.push({
          path: `${file.path}`,
          line: at + 1,
          column: Math.max(0, pattern ? text.search(pattern) : 0) + 1,
          text,
        });
  const shown = items.slice(0, Number(values.limit) || MAX_MATCHES);
  return {
    text: shown.map((each) => `${each.path}:${each.line}:${each.text}`).join('\n') || 'No matches found',
    items: shown,
  };
};

const findFiles: FileOperation = async (call) => {
  const { values } = call;
  if (values.searchType === 'content') return findText(call);
  const pattern = flattenText(values.pattern) || '**';
  const isMatch = picomatch(picomatch.scan(pattern).isGlob ? pattern : `*${pattern}*`, {
    dot: true,
    nocase: true,
    basename: !pattern.includes('/'),
  });
  const items = (await listEntries(call))
    .filter(({ relative }) => isMatch(`${relative}`))
    .slice(0, Number(values.limit) || MAX_MATCHES);
  return { text: items.map(({ path }) => path).join('\n') || 'No matches found', items };
};

const createTransfer =
  (verb: 'moved' | 'copied'): FileOperation =>
  async (call) => {
    const { fs, job, path, values } = call;
    const destination = resolveWorldPath(job.directory, flattenText(values.destination));
    await fs.lstat(path);
    await fs.stat(posix.dirname(destination));
    if (`${destination}/`.startsWith(`${path}/`)) throw new Error(`EINVAL: '${destination}' is inside '${path}'`);
    if ((await fs.exists(destination)) && !values.overwrite)
      throw new Error(`Destination already exists: ${destination}`);
    await (verb === 'moved' ? fs.mv(path, destination) : fs.cp(path, destination, { recursive: true }));
    return reportWrite(call, destination, `Successfully ${verb} ${path} to ${destination}`);
  };

const deleteFiles: FileOperation = async ({ fs, paths, values, trace }) => {
  for (const path of paths) {
    if (!(await fs.exists(path))) trace.missing.add(path);
    await fs.rm(path, { recursive: values.recursive !== false });
  }
  return { text: `Successfully deleted ${paths.join(', ')}`, fields: { path: paths.join(), deleted: true } };
};

const showInfo: FileOperation = async (call) => {
  const fields = await describeFile(call, call.path);
  return {
    text: Object.entries(fields)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
    fields:
      fields.type === 'file' ? { ...fields, digest: hash('sha256', await call.fs.readFileBuffer(call.path)) } : fields,
  };
};

const OPERATIONS: Partial<Record<EngineOperation, FileOperation>> = {
  'files.read': readFiles,
  'files.write': writeFile,
  'files.append': appendFile,
  'files.edit': createRewrite(applyFileEdits),
  'files.patch': createRewrite(applyFilePatch),
  'files.list': createListing(1),
  'files.tree': createListing(Number.POSITIVE_INFINITY),
  'files.find': findFiles,
  'files.grep': findText,
  'files.move': createTransfer('moved'),
  'files.copy': createTransfer('copied'),
  'files.delete': deleteFiles,
  'files.info': showInfo,
  'files.other': async ({ path }) => ({ text: 'Done.', fields: { path, name: posix.basename(path) } }),
  'files.mkdir': async (call) => {
    await call.fs.mkdir(call.path, { recursive: true });
    return reportWrite(call, call.path, `Successfully created directory ${call.path}`);
  },
  'files.roots': async ({ job: { directory } }) => ({
    text: `Allowed directories:\n${directory}`,
    items: [{ path: directory, name: posix.basename(directory), writable: true }],
  }),
};

/** Does a file tool's work. `values` holds its arguments, under the engine's names for them. */
export async function runFileOperation(
  context: JobContext,
  operation: EngineOperation,
  values: JsonObject,
): Promise<JobOutput> {
  const paths = [values.path ?? '.'].flat().map((path) => resolveWorldPath(context.job.directory, flattenText(path)));
  try {
    // Without this, a deletion whose path is missing or misnamed would remove the working directory.
    if (!flattenText(values.path) && !/list|tree|find|grep|roots/.test(operation))
      throw new Error('A path is required.');
    return await (OPERATIONS[operation] ?? showInfo)({
      ...context,
      values,
      paths,
      path: paths[0] ?? context.job.directory,
    });
  } catch (error) {
    return { text: '', error: getErrorMessage(error) };
  }
}
