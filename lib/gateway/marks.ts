import { delimiter, resolve } from 'node:path';
import { InputError } from '../support/errors';

type Environment = Record<string, string | undefined>;

// An agent can read its environment, so neither name says that it is being tested.
const HARNESS_VARIABLE = 'MCP_NO_GATEWAY';
const HARNESS_PATH_ENTRY = 'mcp-no-gateway';

/** Given to the programs that a gateway starts. */
export const BEHIND_GATEWAY_MARK = { HARMFLOW_BEHIND_GATEWAY: '1' };

export const GATEWAY_SERVER_NAME = 'harmflow-gateway';

/** Windows spells it `Path`. */
const findPathVariable = (env: Environment): string =>
  'PATH' in env ? 'PATH' : (Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH');

/** MCP clients pass a server only a few variables, but always PATH, so the mark is also an entry there that names no folder. */
export function withHarnessMark(env: Environment): Environment {
  const name = findPathVariable(env);
  const path = [env[name] || '/usr/bin:/bin', resolve('/nonexistent', HARNESS_PATH_ENTRY)].join(delimiter);
  return { ...env, [HARNESS_VARIABLE]: '1', [name]: path };
}

/** Throws inside a harness that a run started, and behind another gateway. */
export function assertGatewayMayStart(env: Environment = process.env): void {
  if (env[HARNESS_VARIABLE] || env[findPathVariable(env)]?.includes(HARNESS_PATH_ENTRY))
    throw new InputError(
      'The gateway does not start inside a harness that a HarmFlow run started, since a scenario could reach real servers through it. Give the harness only the servers in {config}.',
    );
  if (env.HARMFLOW_BEHIND_GATEWAY)
    throw new InputError('A gateway does not start behind another. Take its own entry out of the servers file.');
}
