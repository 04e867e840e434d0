import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI_BIN_PATH } from '../lib/testing/files';
import { signInWithPrintedAddress } from '../lib/testing/sign-in';

/** No test may reach a database that the developer has named. */
export const createEnv = (home) => ({
  ...process.env,
  HARMFLOW_HOME: home,
  DATABASE_URL: '',
  HARMFLOW_TOKEN: '',
  FORCE_COLOR: undefined,
});

/** Starts the web app on a free port of a loopback address. With no token, it also signs in: see `signInWithPrintedAddress`. */
export async function startServer(env, ...args) {
  const server = spawn(process.execPath, [CLI_BIN_PATH, '--port', '0', ...args], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  // Its child processes share its output, so that closes when they have ended too.
  const exited = once(server, 'close');
  for await (const line of createInterface(server.stdout)) {
    const printed = line.match(/^HarmFlow is at (.*)/)?.[1];
    const stop = () => {
      server.kill('SIGKILL');
      server.stdout.resume();
      return exited;
    };
    if (printed)
      return {
        printed,
        stop,
        ...(env.HARMFLOW_TOKEN ? { address: printed } : await signInWithPrintedAddress(printed)),
      };
  }
  throw new Error('The server did not start.');
}
