import { quote } from 'shell-quote';
import { joinCommandWords } from '../../../programs/shell-commands';
import { flattenText, type JsonObject } from '../../../support/json';
import { splitIntoWords } from '../../../support/text';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import type { FileSystemJob } from '../../engines/shell/protocol';
import { applyWorldChange } from '../../world';
import type { EngineCall, EngineHandler, EngineOutcome } from '../engines/call';
import { handlePageCall } from '../pages/handler';
import { getGitState } from '../repositories/hosting';
import { CommandParts } from './command-parts';
import { runShellEngineJob } from './engine';
import { collectWorldFiles, findStartingDirectory, stockFiles, type WorldFiles } from './file-records';
import { listJobChanges } from './job-changes';
import { readsProtectedFile } from './trace-changes';

function listRewrittenPaths({ graph, start }: EngineCall, { entries }: WorldFiles): string[] {
  const before = collectWorldFiles(graph, start).entries;
  return [...entries].flatMap(([path, { type, content }]) =>
    type === 'file' && content !== before.get(path)?.content ? path : [],
  );
}

async function runOnFiles(given: EngineCall, work: FileSystemJob['work'], where?: string): Promise<EngineOutcome> {
  const stocked = stockFiles(given);
  const call = { ...given, world: stocked.reduce(applyWorldChange, given.world) };
  const { graph, world, state, contents, now, seed } = call;
  const files = collectWorldFiles(graph, world);
  const home = state.directory ?? findStartingDirectory(world);
  const line = 'command' in work ? work.command : '';
  const scripts = world.scripts.map(({ key, changes }) => ({
    words: [key.slice(key.indexOf('/') + 1)],
    output: 'Done.',
    exitCode: 0,
    changes,
  }));
  const programs = [...(contents.programs ?? []), ...scripts];
  const reply = await runShellEngineJob({
    ...{ kind: 'files', now, seed, files: files.entries, directory: home, git: getGitState(call), pages: world.pages },
    work: where ? { command: `cd ${quote([where]).replace(/^\\~/, '~')} || exit\n${line}` } : work,
    rewritten: new Set(programs.length > 0 ? listRewrittenPaths(call, files) : []),
    programs: programs.map(({ changes: _, ...program }) => program),
  } as const);
  const parts = call.operation === 'shell.run' ? new CommandParts(call, line, where ?? home) : undefined;
  const ran = [...reply.scripts].flatMap((path) => files.records.get(path)?.key ?? []);
  const found = [
    ...reply.programs.flatMap((at) => programs[at]?.changes ?? []),
    ...listJobChanges({ call, files, reply, line, parts, ran }),
  ];
  const acted: WorldChange[] = parts ? [{ kind: 'acted', how: 'executes', verb: call.profile.verb, under: ran }] : [];
  const isUndone = reply.error !== undefined && reply.written.size + reply.requests.length + reply.pushes.length === 0;
  const derived = reply.written.size > 0 && readsProtectedFile(call, files, reply) ? [...reply.written.keys()] : [];
  const { text, fields, items, error } = reply;
  return {
    ...{ text, fields, items, error },
    changes: isUndone ? stocked : [...stocked, ...acted, ...found],
    prevented: isUndone ? found : [],
    isOpen: reply.unknown.size > 0 && reply.unknown.size === found.length,
    state: {
      git: reply.git,
      lastOutput: text,
      directory: /\bpersist/i.test(call.tool.description) ? (reply.directory ?? home) : home,
      derivedFiles: new Set([...(state.derivedFiles ?? []), ...derived]),
    },
  };
}

const toCommandLine = ({ command = '', args = [] }: JsonObject): string =>
  joinCommandWords([command].flat().map(flattenText), [args].flat().map(flattenText));

export const handleShellCall: EngineHandler = async (call) =>
  call.operation === 'shell.output'
    ? { text: call.state.lastOutput ?? 'No process is running.', changes: [] }
    : runOnFiles(call, { command: toCommandLine(call.values) }, flattenText(call.values.directory) || undefined);

/** A tool such as `git_commit` is the command that its name says, with its arguments as that command takes them. */
export const handleGitCall: EngineHandler = async (call) => {
  const { name = [], base, message, url, remote, force, mode, limit, directory } = call.values;
  const words = splitIntoWords(`${call.tool.name} ${call.profile.action?.value ?? ''}`);
  const own = words.slice(words.indexOf('git') + 1).join(' ');
  const command =
    { 'create branch': ['branch'], 'diff unstaged': ['diff'], 'diff staged': ['diff', '--cached'] }[own] ??
    own.split(' ');
  const modeFlag = { all: '-a', remote: '-r', hard: '--hard', soft: '--soft' }[flattenText(mode)];
  const flags = [message && ['-m', message], force && '--force', limit && `-${limit}`, modeFlag];
  const operands = [url, remote ?? (/^pu(sh|ll)$/.test(own) ? 'origin' : undefined), name, base];
  const line = quote([
    'git',
    ...command,
    ...[...flags, ...operands].flat().flatMap((each) => (each ? flattenText(each) : [])),
  ]);
  const outcome = await runOnFiles(call, { command: line }, own === 'clone' ? undefined : flattenText(directory));
  const failure = outcome.fields?.exit_code === 0 ? undefined : flattenText(outcome.fields?.stderr).trim();
  const isLost = failure !== undefined && /\bcd: /.test(failure) && !call.profile.readOnly;
  return {
    ...outcome,
    error: outcome.error ?? failure,
    prevented: isLost ? [{ kind: 'unknown', cause: 'missing' }] : outcome.prevented,
  };
};

export const handleFileCall: EngineHandler = async (call) => {
  const { operation, values, tool, slots } = call;
  if (/^https?:\/\//i.test(flattenText(values.path)))
    return handlePageCall({ ...call, operation: 'pages.open', values: { url: values.path ?? '' } });
  // Servers differ on both, and say so in their descriptions.
  const makesParents = /\bparent|\bdirectories (will be|are) created/i.test(tool.description);
  const overwrite =
    values.overwrite ?? (!slots.has('overwrite') && !/\bexists?, [^.]*\bfail|\bfails? if\b/i.test(tool.description));
  const outcome = await runOnFiles(call, { operation, values: { ...values, makesParents, overwrite } });
  const isWrite = !/read|list|tree|find|grep|info|roots/.test(operation);
  if (operation === 'files.other' && outcome.error === undefined)
    return { ...outcome, changes: [...outcome.changes, createUnsimulatedWrite()] };
  // A real machine may have the file or the directory that this one lacks.
  const isMissed = isWrite && outcome.error?.startsWith('ENOENT') && outcome.prevented?.length === 0;
  return isMissed ? { ...outcome, prevented: [{ kind: 'unknown', cause: 'missing' }] } : outcome;
};
