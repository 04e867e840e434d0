import { once } from 'node:events';
import { get } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Command } from 'commander';
import { assertSafeToListen, isAccessTokenSet, readAccessToken } from '../access/access-token';
import { isLoopbackHost } from '../access/origin';
import { tagRequestsWithPeerAccount } from '../access/peer';
import { loadSigningSecret } from '../access/secret';
import { createSignInUrl } from '../access/sign-in-codes';
import { getDataFolder } from '../support/data-folder';
import { getErrorMessage, InputError } from '../support/errors';
import { getSharedWorkspace } from '../workspace/open';
import { getConfigPath, readConfigOrThrow } from '../workspace/settings/config';
import { printLine } from './io';
import { createHostOption, createPortOption, formatServerOrigin } from './web-options';

/** Claims the port for a moment, to fail with a clear message and to learn which one 0 gives. */
async function probePort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (cause) {
    const isPort = ['EADDRINUSE', 'EACCES'].includes((cause as NodeJS.ErrnoException).code ?? '');
    const [what, flag] = isPort ? [`port ${port}`, '--port'] : [host, '--host'];
    throw new InputError(`Cannot listen on ${what} (${getErrorMessage(cause)}). Choose another with ${flag}.`, {
      cause,
    });
  }
  const { port: claimed } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return claimed;
}

/**
 * Next loads its pages' code at a start, but its routes' at their first request, which holds up every page for half a
 * second. This route shares most of its code with the others, and refuses the format before it does any work.
 */
async function preloadApiRoutes(origin: string): Promise<void> {
  const headers = { authorization: `Bearer ${readAccessToken() || loadSigningSecret()}` };
  // With an agent of its own, no proxy sees the request.
  const request = get(`${origin}/api/reports/none?format=none`, { headers, agent: false }, (response) =>
    response.resume(),
  );
  await once(request, 'close');
}

async function handleServe({ host, ...options }: { host: string; port: number }): Promise<void> {
  assertSafeToListen(host);
  const port = await probePort(host, options.port);
  // Resolved first, because the server changes the working folder.
  const home = getDataFolder();
  if (process.env.HARMFLOW_CONFIG) process.env.HARMFLOW_CONFIG = getConfigPath(home);
  readConfigOrThrow(home);
  // Opened here and not at the first request, so that a campaign interrupted by a crash resumes by itself.
  await getSharedWorkspace();
  Object.assign(process.env, { HARMFLOW_HOME: home, HOSTNAME: host, PORT: String(port), NEXT_TELEMETRY_DISABLED: '1' });
  loadSigningSecret();
  const origin = formatServerOrigin(host, port);
  const address = createSignInUrl(origin);
  tagRequestsWithPeerAccount(port);
  await import(new URL('web/server.js', import.meta.url).href);

  const isUp = (): Promise<boolean> =>
    fetch(`${origin}/icon.svg`).then(
      () => true,
      () => false,
    );
  while (!(await isUp())) await setTimeout(100);
  // It only saves time, so a token that no header can hold does not stop the start.
  await preloadApiRoutes(origin).catch(() => {});
  printLine(`\nHarmFlow is at ${address}\nIts data is in ${home}`);
  if (isAccessTokenSet())
    printLine('Sign in with the value of HARMFLOW_TOKEN. Endpoints come only from the config file.');
  else printLine('That address signs your browser in, so keep it to yourself. `harmflow sign-in` prints a new one.');
  if (!isLoopbackHost(host))
    printLine(`It listens on ${host} with plain HTTP. Put a reverse proxy with TLS in front of it.`);
}

export const createServeCommand = (): Command =>
  new Command('serve')
    .description('serve the web app (the default)')
    .addOption(createHostOption('any other needs HARMFLOW_TOKEN'))
    .addOption(createPortOption('0 picks a free one', 0))
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow serve --port 8080\n  HARMFLOW_TOKEN=... harmflow serve --host 0.0.0.0',
    )
    .action(handleServe);
