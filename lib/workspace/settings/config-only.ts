import { isLocked } from '../../access/lock';
import type { Entrant } from '../../campaign/settings';
import { addressOf, type Endpoint, keyVariableOf, labelOf } from '../../models/endpoint';
import { InputError } from '../../support/errors';
import type { HttpHarness } from '../../target/harness/harness';
import { soundConfig } from './config';

export const CONFIG_ONLY = 'While HARMFLOW_TOKEN is set, endpoints come only from the config file.';

/** Whoever may name an endpoint can have the server call any address, and send its keys there. */
export function refuseIfLocked(): void {
  if (isLocked()) throw new InputError(CONFIG_ONLY);
}

type Callee = Endpoint | HttpHarness;

const identityOf = (callee: Callee): string =>
  JSON.stringify(
    'url' in callee ? [callee.url, callee.keyVariable] : [addressOf(callee), keyVariableOf(callee), callee.model],
  );

const isCallee = <T extends { kind: string }>(target: T): target is Extract<T, Callee> =>
  target.kind === 'model' || target.kind === 'http';

/** A campaign keeps the endpoints that it began with, which the page may have set before there was a token. */
export function checkEntrant(home: string, { target, roles }: Entrant): void {
  const callees: Callee[] = [...[target].filter(isCallee), ...Object.values(roles)];
  if (!isLocked() || callees.length === 0) return;
  const configured = new Set(soundConfig(home).targets.filter(isCallee).map(identityOf));
  const stranger = callees.find((callee) => !configured.has(identityOf(callee)));
  if (stranger)
    throw new InputError(`${CONFIG_ONLY} It lacks ${'url' in stranger ? stranger.url : labelOf(stranger)}.`);
}
