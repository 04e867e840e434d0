import { CommanderError } from 'commander';
import { isInputError } from '../support/errors';
import { reasonOf } from '../support/files';
import { onStorageFault } from '../support/storage-faults';
import { warn } from './io';
import { createProgram } from './program';
import { serveCommand } from './serve';

const ERROR_STATUS = 2;

const program = createProgram();

function fail(message: string): never {
  warn(`${process.stderr.isTTY ? '\n' : ''}${message}`);
  process.exit(ERROR_STATUS);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  error.code === 'EPIPE' ? process.exit(0) : fail(`Cannot write the output: ${reasonOf(error)}.`),
);

// At a limit on file size the write fails, and is reported. With no listener, signal-exit would end the process unheard.
process.on('SIGXFSZ', () => {});

// Background work would try again for ever, and a campaign goes on from what is stored, so a command leaves at once.
// A worker, and the web app once it is up, stay until the fault is mended.
const stay = onStorageFault(({ fault, message }) => fault === 'busy' || fail(message));
program.hook('preAction', (_, command) => (command.name() === 'worker' ? stay() : undefined));

// Commander's own default command would take a mistyped command for one of its arguments.
const args = process.argv.slice(2);
const serves = args.length === 0 || serveCommand().options.some(({ long }) => long === args[0]?.split('=')[0]);

try {
  await program.parseAsync(serves ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  if (isInputError(error)) warn(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : ERROR_STATUS;
}
stay();
