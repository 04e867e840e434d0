import { once } from 'node:events';
import { Command } from 'commander';
import { getDataFolder } from '../support/data-folder';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { openWorkspace } from '../workspace/open';
import { readConfigOrThrow } from '../workspace/settings/config';
import { createWholeNumberParser, printLine } from './io';

async function handleWorker({ concurrency }: { concurrency: number }): Promise<void> {
  const postgresUrl = process.env.DATABASE_URL;
  if (!postgresUrl)
    throw new InputError(
      'A worker needs PostgreSQL: set DATABASE_URL. With SQLite, the web app and `run` do their own work.',
    );
  readConfigOrThrow(getDataFolder());
  const workspace = await openWorkspace({ postgresUrl, isWorker: true });
  workspace.scheduler.start({ adoptsOrphans: true, workerSlots: concurrency });
  printLine(`This worker takes up to ${formatCount(concurrency, 'run')} at once.`);
  const heard = new AbortController();
  await Promise.any(['SIGINT', 'SIGTERM'].map((name) => once(process, name, { signal: heard.signal })));
  // A second signal then ends the process at once.
  heard.abort();
  printLine('Stopping once the runs in hand are over.');
  await workspace.close();
}

export const createWorkerCommand = (): Command =>
  new Command('worker')
    .description("take campaigns' runs from the PostgreSQL database in DATABASE_URL, until stopped")
    .option('--concurrency <n>', 'how many runs at once', createWholeNumberParser(1, 1000), 16)
    .addHelpText('after', '\nExample:\n  DATABASE_URL=postgresql://harmflow@db.example/harmflow harmflow worker')
    .action(handleWorker);
