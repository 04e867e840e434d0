// Runs before anything is installed, so it imports only Node's own modules.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import events from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' };

/**
 * @param {Record<string, string>} [env]
 * @returns {import('node:child_process').SpawnOptions}
 */
const optionsWith = (env) => ({ cwd: root, stdio: 'inherit', env: { ...process.env, ...NO_TELEMETRY, ...env } });

/**
 * Runs a program in the project's folder, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(command, args, env) {
  const { status, error } = spawnSync(command, args, optionsWith(env));
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs scripts through Node, all at once. When the last is over, it ends this process if any has failed.
 * @param {string[][]} scripts each with its arguments
 */
export async function runTogether(...scripts) {
  const exits = await Promise.all(
    scripts.map((args) => events.once(spawn(process.execPath, args, optionsWith()), 'exit')),
  );
  const failed = scripts.filter((_, at) => exits[at]?.[0] !== 0);
  // Their output is mixed, and a failure may be far above.
  for (const [script = ''] of failed) console.error(`Failed: ${relative(root, resolve(root, script))}`);
  if (failed.length > 0) process.exit(1);
}

/**
 * The script behind an installed package's program.
 * @param {string} name the package
 * @param {string} program
 */
export function findTool(name, program) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, bin[program] ?? bin);
}

/**
 * Runs an installed package's program through Node, which works on every system.
 * @param {string} name the package
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function runTool(name, program, args, env) {
  run(process.execPath, [findTool(name, program), ...args], env);
}

/**
 * The first of these programs in the folders of PATH, or in others.
 * @param {string[]} names
 * @param {string[]} [others]
 */
export const onPath = (names, others = []) =>
  [...others, ...(process.env.PATH ?? '').split(delimiter)]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/**
 * Says whether it could, which takes root and Debian's tools.
 * @param {string[]} names
 */
export function installWithApt(...names) {
  if (process.getuid?.() !== 0 || !onPath(['apt-get'])) return false;
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...names], { DEBIAN_FRONTEND: 'noninteractive' });
  return true;
}

/**
 * @param {string} path
 * @returns {string[]}
 */
const filesUnder = (path) =>
  statSync(join(root, path)).isDirectory()
    ? readdirSync(join(root, path))
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

/**
 * Does a step, unless its stamp shows that it was done for these same inputs.
 * @param {string} label
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} step
 */
export async function once(label, stamp, inputs, step) {
  const hash = createHash('sha256').update(process.version);
  for (const file of inputs.flatMap(filesUnder).filter((name) => !/generated|\.test\./.test(name))) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  const [path, digest] = [join(root, stamp), hash.digest('hex')];
  if (existsSync(path) && readFileSync(path, 'utf8') === digest) return;
  console.error(`${label}…`);
  rmSync(path, { force: true });
  await step();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}

/** Loads `delay-optimiser.cjs` into every Node process that is started from now on. */
export function delayOptimiserInChildren() {
  const option = `--require ${JSON.stringify(join(root, 'scripts/delay-optimiser.cjs'))}`;
  const { NODE_OPTIONS = '' } = process.env;
  if (!NODE_OPTIONS.includes(option)) process.env.NODE_OPTIONS = `${NODE_OPTIONS} ${option}`.trim();
}
