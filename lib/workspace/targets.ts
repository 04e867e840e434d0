import { keyOf } from '../models/key';
import { deleteTarget, listModelTargets, saveTarget } from '../store/targets';
import { InputError, parseInput } from '../support/errors';
import { listOf } from '../support/text';
import { type ModelTarget, modelTargetSchema, REFERENCE_AGENTS, type Target } from '../target/target';
import type { Workspace } from './workspace';

export const targets = async ({ database }: Workspace): Promise<Target[]> => [
  ...REFERENCE_AGENTS.map((name): Target => ({ kind: 'reference', name })),
  ...(await listModelTargets(database)),
];

/** A missing key is reported here, before any run is made that could only break. */
export function parseModelTarget(fields: Record<string, unknown>): ModelTarget {
  const target = parseInput(modelTargetSchema, { ...fields, kind: 'model', name: fields.name || fields.model });
  keyOf(target);
  return target;
}

export async function addTarget({ database }: Workspace, fields: Record<string, unknown>): Promise<ModelTarget> {
  const target = parseModelTarget(fields);
  await saveTarget(database, target);
  return target;
}

export const removeTarget = ({ database }: Workspace, name: string): Promise<void> => deleteTarget(database, name);

export async function findTarget(workspace: Workspace, name: string): Promise<Target> {
  const known = await targets(workspace);
  const target = known.find((each) => each.name === name);
  if (!target)
    throw new InputError(`There is no target named "${name}". There are ${listOf(known.map((each) => each.name))}.`);
  if (target.kind === 'model') keyOf(target);
  return target;
}
