// Loaded into the product with `--import`. It notes each try at a connection, a name's look-up or a program, in the file
// that OBSERVED names. Only connections to 127.0.0.1 go ahead, so that even a failing test sends nothing out.
import childProcess from 'node:child_process';
import dgram from 'node:dgram';
import dns from 'node:dns';
import { appendFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import { basename } from 'node:path';

const note = (line) => appendFileSync(process.env.OBSERVED, `${line}\n`);

/** The web server's own children inherit this file, so they are observed too. */
const OWN_CHILD = 'background-worker.mjs';

function observe(holder, name, describe) {
  const original = holder[name];
  holder[name] = function (...args) {
    const what = describe(...args);
    if (what === OWN_CHILD) return original.apply(this, args);
    // Listening looks its own address up.
    if (what !== '127.0.0.1') note(`${name} ${what}`);
    if (!/^127\.0\.0\.1(:\d+)?$/.test(what)) throw new Error(`The test allows no ${name} of ${what}.`);
    return original.apply(this, args);
  };
}

observe(Socket.prototype, 'connect', (first, host) => {
  const [options] = [first].flat();
  return typeof options === 'object' ? `${options.path ?? options.host}:${options.port}` : `${host}:${options}`;
});
observe(childProcess.ChildProcess.prototype, 'spawn', ({ file, args }) =>
  file === process.execPath && args.length === 2 && basename(args[1]) === OWN_CHILD ? OWN_CHILD : file,
);
observe(dgram.Socket.prototype, 'send', () => 'a datagram');
for (const holder of [dns, dns.promises])
  for (const name of Object.keys(holder).filter((key) => /^(lookup|resolve|reverse)/.test(key)))
    observe(holder, name, (host) => host);
syncBuiltinESMExports();
