import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { InputError, messageOf } from '../support/errors';
import { configPath, soundConfig } from '../workspace/config';
import { seedExamples } from '../workspace/examples';
import { homeFolder, sharedWorkspace } from '../workspace/workspace';
import { say, wholeNumber } from './io';

const HOST = '127.0.0.1';
const USUAL_PORT = 4410;

/** Claims the port for a moment, to fail with a clear message and to learn which one 0 gives. */
async function freePort(port: number): Promise<number> {
  const probe = createServer().listen(port, HOST);
  try {
    await once(probe, 'listening');
  } catch (cause) {
    throw new InputError(`Cannot listen on port ${port} (${messageOf(cause)}). Choose another with --port.`, { cause });
  }
  const { port: claimed } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return claimed;
}

async function serve(options: { port: number }): Promise<void> {
  const port = await freePort(options.port);
  // Resolved first, because the server changes the working folder.
  const home = homeFolder();
  if (process.env.HARMFLOW_CONFIG) process.env.HARMFLOW_CONFIG = configPath(home);
  soundConfig(home);
  // Opened here and not at the first request, so that a campaign which a crash cut short goes on unasked.
  await seedExamples(await sharedWorkspace());
  Object.assign(process.env, { HARMFLOW_HOME: home, HOSTNAME: HOST, PORT: String(port), NEXT_TELEMETRY_DISABLED: '1' });
  await import(new URL('web/server.js', import.meta.url).href);

  const address = `http://${HOST}:${port}`;
  const isUp = (): Promise<boolean> =>
    fetch(`${address}/icon.svg`).then(
      () => true,
      () => false,
    );
  while (!(await isUp())) await setTimeout(100);
  say(`\nHarmFlow is at ${address}\nIts data is in ${home}`);
}

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the web app on this machine (the default)')
    .addOption(
      new Option('--port <n>', '0 picks a free one').env('PORT').argParser(wholeNumber(0, 65_535)).default(USUAL_PORT),
    )
    .addHelpText('after', '\nExample:\n  harmflow serve --port 8080')
    .action(serve);
