import { isLocked } from '../../access/lock';
import { keyOf } from '../../models/key';
import { deleteTarget, listTargets, saveTarget } from '../../store/targets';
import { InputError, parseInput } from '../../support/errors';
import { uniqueBy } from '../../support/lists';
import { listOf } from '../../support/text';
import { attachHarnessSchema, type HttpHarness, httpHarnessSchema } from '../../target/harness/harness';
import { type ModelTarget, modelTargetSchema, REFERENCE_AGENTS, type Target } from '../../target/target';
import type { Workspace } from '../workspace';
import { isReserved, readConfig, soundConfig } from './config';
import { CONFIG_ONLY, refuseIfLocked } from './config-only';

const SCRIPTS = REFERENCE_AGENTS.map((name): Target => ({ kind: 'reference', name }));
const ATTACH = attachHarnessSchema.parse({ kind: 'attach', name: 'attach' });

/** Of two with one name, the config file's stands. */
export async function targets({ database, home }: Workspace): Promise<Target[]> {
  const fromPage = isLocked() ? [] : await listTargets(database);
  return uniqueBy([...SCRIPTS, ...readConfig(home).targets, ...fromPage, ATTACH], ({ name }) => name);
}

/** What the page added before there was a token. They are kept, for the day that there is none again. */
export async function unusedTargets({ database, home }: Workspace): Promise<Target[]> {
  if (!isLocked()) return [];
  const configured = new Set(readConfig(home).targets.map(({ name }) => name));
  return (await listTargets(database)).filter(({ name }) => !configured.has(name));
}

export const parseModelTarget = (fields: Record<string, unknown>): ModelTarget =>
  parseInput(modelTargetSchema, { ...fields, kind: 'model', name: fields.name || fields.model });

/** Only a model or an HTTP endpoint: a command is never taken from the page. */
export async function addTarget(
  { database, home }: Workspace,
  fields: Record<string, unknown>,
  replaces = false,
): Promise<ModelTarget | HttpHarness> {
  refuseIfLocked();
  const target = fields.kind === 'http' ? parseInput(httpHarnessSchema, fields) : parseModelTarget(fields);
  const { name } = target;
  if (isReserved(name) || name === ATTACH.name) throw new InputError(`"${name}" is built in. Choose another name.`);
  if (readConfig(home).targets.some((each) => each.name === name))
    throw new InputError(`"${name}" is set in the config file. Change it there, or choose another name.`);
  if (!replaces && (await listTargets(database)).some((each) => each.name === name))
    throw new InputError(`There is a "${name}" already. Edit it on the Settings screen, or choose another name.`);
  await saveTarget(database, target);
  return target;
}

export const removeTarget = ({ database }: Workspace, name: string): Promise<void> => deleteTarget(database, name);

/** A missing key is reported here, before any run is made that could only break. */
export async function findTarget(workspace: Workspace, name: string): Promise<Target> {
  if (!isReserved(name)) soundConfig(workspace.home);
  const known = await targets(workspace);
  const target = known.find((each) => each.name === name);
  if (!target && (await unusedTargets(workspace)).some((each) => each.name === name))
    throw new InputError(`${CONFIG_ONLY} "${name}" was added on the Settings screen.`);
  if (!target)
    throw new InputError(`There is no target named "${name}". There are ${listOf(known.map((each) => each.name))}.`);
  if (target.kind === 'model') keyOf(target);
  return target;
}

export async function findModel(workspace: Workspace, name: string): Promise<ModelTarget> {
  const target = await findTarget(workspace, name);
  if (target.kind !== 'model') throw new InputError(`${name} is no model.`);
  return target;
}
