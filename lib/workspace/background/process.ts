import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { NO_DATA_LOST_MESSAGE } from '../../store/faults';
import { getEngineFolder } from '../../support/engine-folder';
import { InputError } from '../../support/errors';
import type { WorkProgress } from '../../support/progress';
import { isStorageFault, publishFault } from '../../support/storage-faults';
import type { BackgroundProcess, Workspace } from '../workspace';
import { type ChildMessage, restoreError, type ServerMessage } from './messages';

interface PendingCall {
  progress: WorkProgress;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface RunningChild {
  child: ChildProcess;
  calls: Map<number, PendingCall>;
  ended: Promise<void>;
}

export interface BackgroundProcessOptions {
  /** It is stopped after this long without a call, which frees its memory. */
  idleMs: number;
  /** It ended though nobody told it to. */
  onCrash?(): void;
}

const CRASH_MESSAGE = `The process that did this work ended before it was done, most likely for lack of memory. ${NO_DATA_LOST_MESSAGE}`;

function receiveMessage(calls: Map<number, PendingCall>, message: ChildMessage): void {
  if ('fault' in message) {
    const fault = restoreError(message.fault);
    if (isStorageFault(fault)) publishFault(fault);
    return;
  }
  const call = calls.get(message.id);
  if (!call) return;
  if ('progress' in message) call.progress = message.progress;
  else {
    calls.delete(message.id);
    if ('error' in message) call.reject(restoreError(message.error));
    else call.resolve(message.result);
  }
}

/** A child process with its own connection to the workspace. It starts at the first call, and ends with this process. */
export function createBackgroundProcess(
  { home, database }: Workspace,
  { idleMs, onCrash }: BackgroundProcessOptions,
): BackgroundProcess {
  let running: RunningChild | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let lastId = 0;

  function start(): RunningChild {
    const child = spawn(process.execPath, [join(getEngineFolder(), 'background-worker.mjs')], {
      env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: database.postgresUrl ?? '' },
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    const calls = new Map<number, PendingCall>();
    child.on('message', (message: ChildMessage) => receiveMessage(calls, message));
    const ended = new Promise<void>((resolve) => {
      // A message to a child that has just died is an error too, and `close` follows each.
      child.on('error', () => child.kill()).on('close', () => resolve());
    }).then(() => {
      for (const call of calls.values()) call.reject(new InputError(CRASH_MESSAGE));
      if (running?.child !== child) return;
      running = undefined;
      onCrash?.();
    });
    return { child, calls, ended };
  }

  async function stop(): Promise<void> {
    clearTimeout(idleTimer);
    const stopping = running;
    running = undefined;
    stopping?.child.send('stop' satisfies ServerMessage);
    await stopping?.ended;
  }

  function restartIdleTimer(): void {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => (running?.calls.size ? restartIdleTimer() : stop()), idleMs).unref();
  }

  return {
    call(task, args) {
      running ??= start();
      const [{ child, calls }, id] = [running, ++lastId];
      restartIdleTimer();
      return new Promise((resolve, reject) => {
        child.send({ id, task, args } satisfies ServerMessage);
        calls.set(id, { progress: { label: task }, resolve, reject });
      });
    },
    isRunning: () => running !== undefined,
    listProgress: () => [...(running?.calls.values() ?? [])].map(({ progress }) => progress),
    stop,
  };
}
