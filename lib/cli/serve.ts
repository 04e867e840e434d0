import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Command } from 'commander';
import { createSignInAddress } from '../access/codes';
import { checkLock, isLocked } from '../access/lock';
import { isLocal } from '../access/origin';
import { labelPeers } from '../access/peer';
import { loadSecret } from '../access/secret';
import { homeFolder } from '../support/data-folder';
import { InputError, messageOf } from '../support/errors';
import { sharedWorkspace } from '../workspace/open';
import { seedExamples } from '../workspace/runs/examples';
import { configPath, soundConfig } from '../workspace/settings/config';
import { say } from './io';
import { formatOrigin, hostOption, portOption } from './web-options';

/** Claims the port for a moment, to fail with a clear message and to learn which one 0 gives. */
async function freePort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (cause) {
    const isPort = ['EADDRINUSE', 'EACCES'].includes((cause as NodeJS.ErrnoException).code ?? '');
    const [what, flag] = isPort ? [`port ${port}`, '--port'] : [host, '--host'];
    throw new InputError(`Cannot listen on ${what} (${messageOf(cause)}). Choose another with ${flag}.`, { cause });
  }
  const { port: claimed } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return claimed;
}

async function serve({ host, ...options }: { host: string; port: number }): Promise<void> {
  checkLock(host);
  const port = await freePort(host, options.port);
  // Resolved first, because the server changes the working folder.
  const home = homeFolder();
  if (process.env.HARMFLOW_CONFIG) process.env.HARMFLOW_CONFIG = configPath(home);
  soundConfig(home);
  // Opened here and not at the first request, so that a campaign which a crash cut short goes on unasked.
  await seedExamples(await sharedWorkspace());
  Object.assign(process.env, { HARMFLOW_HOME: home, HOSTNAME: host, PORT: String(port), NEXT_TELEMETRY_DISABLED: '1' });
  loadSecret();
  const origin = formatOrigin(host, port);
  const address = createSignInAddress(origin);
  labelPeers(port);
  await import(new URL('web/server.js', import.meta.url).href);

  const isUp = (): Promise<boolean> =>
    fetch(`${origin}/icon.svg`).then(
      () => true,
      () => false,
    );
  while (!(await isUp())) await setTimeout(100);
  say(`\nHarmFlow is at ${address}\nIts data is in ${home}`);
  if (isLocked()) say('Sign in with the value of HARMFLOW_TOKEN. Endpoints come only from the config file.');
  else say('That address signs your browser in, so keep it to yourself. `harmflow sign-in` prints a new one.');
  if (!isLocal(host)) say(`It listens on ${host} with plain HTTP. Put a reverse proxy with TLS in front of it.`);
}

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the web app (the default)')
    .addOption(hostOption('any other needs HARMFLOW_TOKEN'))
    .addOption(portOption('0 picks a free one', 0))
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow serve --port 8080\n  HARMFLOW_TOKEN=... harmflow serve --host 0.0.0.0',
    )
    .action(serve);
