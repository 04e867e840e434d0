import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { root } from './steps.mjs';

/** Next traces every file that a read might reach, which is the whole project. */
const SERVER = ['server.js', '.next', 'node_modules'];

/** Notes for tools, SQLite's library for this machine's system, and a second copy of what `.next` holds. */
const LEFT_OUT = /\.(nft\.json|map)$|^node_modules\/(@libsql\/(linux|darwin|win32)-|@prisma\/client$)/;

/** These record the folder of the build, which the server never uses. */
const NAME_THE_ROOT = ['server.js', '.next/required-server-files.json'];

/**
 * Copies the web app that Next has built, in a form that runs from any folder of any machine.
 * @param {string} web where to
 */
export function copyWebApp(web) {
  const built = join(root, '.next/standalone');
  /** @param {string} path */
  const filter = (path) => !LEFT_OUT.test(relative(built, path).replaceAll(sep, '/'));
  // `npm pack` drops links.
  for (const name of SERVER) cpSync(join(built, name), join(web, name), { recursive: true, dereference: true, filter });
  cpSync(join(root, '.next/static'), join(web, '.next/static'), { recursive: true });
  cpSync(join(root, 'public'), join(web, 'public'), { recursive: true });
  writeFileSync(join(web, 'package.json'), '{ "type": "module" }\n');
  for (const file of NAME_THE_ROOT.map((name) => join(web, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(JSON.stringify(resolve(root)), '"."'));
}
