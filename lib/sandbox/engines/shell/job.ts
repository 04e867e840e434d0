import { runFileOperation } from './file-operations';
import { JobFileSystem } from './file-system';
import type { FileSystemJob, FileSystemReply, ShellTrace } from './protocol';
import { runShellCommand } from './shell';

export async function runFileSystemJob(job: FileSystemJob): Promise<FileSystemReply> {
  const fs = await JobFileSystem.create(job.files);
  const trace: ShellTrace = {
    read: fs.read,
    writers: fs.writers,
    requests: [],
    unknown: new Set(),
    missing: new Set(),
    scripts: new Set(),
    programs: [],
    pushes: [],
    droppedHistories: [],
    versioned: new Set(),
  };
  const { work } = job;
  const context = { job, fs, trace };
  const output = await ('command' in work
    ? runShellCommand(context, work.command)
    : runFileOperation(context, work.operation, work.values));
  return { ...output, ...trace, written: await fs.listWritten(), git: job.git };
}
