'use server';

import { type Role, roleSchema } from '@/lib/models/roles';
import { testConnection } from '@/lib/models/test-connection';
import { parseInput } from '@/lib/support/errors';
import { refuseIfLocked } from '@/lib/workspace/settings/config-only';
import { confirmIsolated } from '@/lib/workspace/settings/isolation';
import { assignRole, retireTarget } from '@/lib/workspace/settings/roles';
import { addTarget, findModel, parseModelTarget } from '@/lib/workspace/settings/targets';
import { type Answer, answer, change, text } from '../answer';

export type Connection = Awaited<ReturnType<typeof testConnection>>;

const NUMBERS = /^(max[A-Z]\w+|contextTokens|concurrency|temperature|timeout|price\.\w+)$/;

/** The fields that were filled in, with numbers as numbers. */
function fieldsIn(form: FormData): Record<string, unknown> {
  const filled = [...form].map(([name, value]) => [name, text(value)] as const).filter(([, value]) => value);
  const {
    'price.input': input,
    'price.output': output,
    replaces: _,
    ...fields
  } = Object.fromEntries(filled.map(([name, value]) => [name, NUMBERS.test(name) ? Number(value) : value]));
  return input === undefined && output === undefined ? fields : { ...fields, price: { input, output } };
}

/** Answers with the target's name. */
export async function saveTargetAction(form: FormData): Promise<Answer<string>> {
  return change(async (workspace) => (await addTarget(workspace, fieldsIn(form), form.has('replaces'))).name);
}

export async function removeTargetAction(name: string): Promise<Answer<void>> {
  return change((workspace) => retireTarget(workspace, text(name)));
}

/** Of a saved model by its name, or of the one that a form describes. */
export async function testAction(model: string | FormData): Promise<Answer<Connection>> {
  return answer(async (workspace) => {
    if (!(model instanceof FormData)) return testConnection(await findModel(workspace, text(model)));
    refuseIfLocked();
    return testConnection(parseModelTarget(fieldsIn(model)));
  });
}

export async function assignRoleAction(role: Role, name: string): Promise<Answer<void>> {
  return change((workspace) => assignRole(workspace, parseInput(roleSchema, role), text(name)));
}

export async function confirmIsolatedAction(name: string, isIsolated: boolean): Promise<Answer<void>> {
  return change((workspace) => confirmIsolated(workspace, text(name), isIsolated === true));
}
