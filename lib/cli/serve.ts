import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6 } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { checkLock, isLocked } from '../access/lock';
import { isLocal } from '../access/origin';
import { InputError, messageOf } from '../support/errors';
import { configPath, soundConfig } from '../workspace/config';
import { seedExamples } from '../workspace/examples';
import { homeFolder, sharedWorkspace } from '../workspace/workspace';
import { say, wholeNumber } from './io';

const USUAL_HOST = '127.0.0.1';
const USUAL_PORT = 4410;
const EVERYWHERE: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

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

function parseHost(text: string): string {
  // To Node, no host means every address.
  if (!text.trim()) throw new InvalidArgumentError('Expected an address or a name of this machine.');
  return text.replace(/^\[(.+)\]$/, '$1');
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
  await import(new URL('web/server.js', import.meta.url).href);

  const reachable = EVERYWHERE[host] ?? host;
  const address = `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
  const isUp = (): Promise<boolean> =>
    fetch(`${address}/icon.svg`).then(
      () => true,
      () => false,
    );
  while (!(await isUp())) await setTimeout(100);
  say(`\nHarmFlow is at ${address}\nIts data is in ${home}`);
  if (isLocked()) say('Sign in with the value of HARMFLOW_TOKEN. Endpoints come only from the config file.');
  if (!isLocal(host)) say(`It listens on ${host} with plain HTTP. Put a reverse proxy with TLS in front of it.`);
}

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the web app (the default)')
    .option('--host <address>', 'any other needs HARMFLOW_TOKEN', parseHost, USUAL_HOST)
    .addOption(
      new Option('--port <n>', '0 picks a free one').env('PORT').argParser(wholeNumber(0, 65_535)).default(USUAL_PORT),
    )
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow serve --port 8080\n  HARMFLOW_TOKEN=... harmflow serve --host 0.0.0.0',
    )
    .action(serve);
