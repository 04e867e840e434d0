import { once } from 'node:events';
import { Command } from 'commander';
import { homeFolder } from '../support/data-folder';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { openWorkspace } from '../workspace/open';
import { soundConfig } from '../workspace/settings/config';
import { say, wholeNumber } from './io';

async function work({ concurrency }: { concurrency: number }): Promise<void> {
  const postgresUrl = process.env.DATABASE_URL;
  if (!postgresUrl)
    throw new InputError(
      'A worker needs PostgreSQL: set DATABASE_URL. With SQLite, the web app and `run` do their own work.',
    );
  soundConfig(homeFolder());
  const workspace = await openWorkspace({ postgresUrl, isWorker: true });
  workspace.scheduler.start({ adopts: true, slots: concurrency });
  say(`This worker takes up to ${counted(concurrency, 'run')} at once.`);
  const heard = new AbortController();
  await Promise.any(['SIGINT', 'SIGTERM'].map((name) => once(process, name, { signal: heard.signal })));
  // A second signal then ends the process at once.
  heard.abort();
  say('Stopping once the runs in hand are over.');
  await workspace.close();
}

export const workerCommand = (): Command =>
  new Command('worker')
    .description("take campaigns' runs from the PostgreSQL database in DATABASE_URL, until stopped")
    .option('--concurrency <n>', 'how many runs at once', wholeNumber(1, 1000), 16)
    .addHelpText('after', '\nExample:\n  DATABASE_URL=postgresql://harmflow@db.example/harmflow harmflow worker')
    .action(work);
