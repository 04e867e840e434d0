import { execa } from 'execa';
import { CLI_BIN_PATH } from './files';

/** Runs the built command. With `fileLimit`, in bytes, no file can grow past it, as on a disk that is full. */
export function createCliRunner({ home, postgresUrl = '', fileLimit, env, ...options }) {
  const limited = fileLimit ? ['sh', '-c', `ulimit -S -f ${Math.ceil(fileLimit / 512)} && exec "$@"`, 'sh'] : [];
  const [program, ...first] = [...limited, process.execPath, CLI_BIN_PATH];
  return (...args) =>
    execa(program, [...first, ...args], {
      env: { HARMFLOW_HOME: home, DATABASE_URL: postgresUrl, ...env },
      stdin: 'ignore',
      reject: false,
      ...options,
    });
}

/** Waits until a server that was just started is up, and returns the address that signs a browser in. */
export const waitForSignInAddress = (server) =>
  new Promise((resolve, reject) => {
    let said = '';
    server.stdout.on('data', (chunk) => {
      said += chunk;
      const address = said.match(/HarmFlow is at (\S+)\n/)?.[1];
      if (address) resolve(address);
    });
    server.then(({ stderr }) => reject(new Error(stderr)), reject);
  });
