import { throttle } from 'es-toolkit';
import { getDataFolder } from '../../support/data-folder';
import { assertDefined } from '../../support/errors';
import { runWithProgressListener, type WorkProgress } from '../../support/progress';
import { onStorageFault } from '../../support/storage-faults';
import { openWorkspace } from '../open';
import type { Workspace } from '../workspace';
import { type ChildMessage, copyError, type ServerMessage } from './messages';
import { HEAVY_TASKS } from './tasks';

const PROGRESS_INTERVAL_MS = 100;

// The callback keeps a send to a server that has just ended from being thrown.
const send = (message: ChildMessage): void => void process.send?.(message, () => {});

let opening: Promise<Workspace> | undefined;

/** A failure to open is the answer to that call, and the next call tries again. */
function getWorkspace(): Promise<Workspace> {
  opening ??= openWorkspace({ home: getDataFolder(), postgresUrl: process.env.DATABASE_URL, isChild: true }).catch(
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

async function answerCall({ id, task, args }: Exclude<ServerMessage, 'stop'>): Promise<void> {
  const report = throttle((progress: WorkProgress) => send({ id, progress }), PROGRESS_INTERVAL_MS);
  try {
    const workspace = await getWorkspace();
    const work = assertDefined(HEAVY_TASKS.get(task), `the task "${task}"`);
    send({ id, result: await runWithProgressListener(report, () => work(workspace, ...(args as never[]))) });
  } catch (error) {
    send({ id, error: copyError(error) });
  }
}

async function stop(): Promise<void> {
  await opening?.then((workspace) => workspace.close()).catch(() => {});
  process.exit();
}

process.on('message', (message: ServerMessage) => void (message === 'stop' ? stop() : answerCall(message)));
// The server has ended. Whatever was under way is picked up at its next start, as after a signal.
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();
// Past a limit on file size, the write fails and is reported. With no listener, the signal would end the process.
process.on('SIGXFSZ', () => {});
onStorageFault((fault) => send({ fault: copyError(fault) }));
