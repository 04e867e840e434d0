import { getEnginePool } from '../../engines/pool';
import type {
  CollectionJob,
  CollectionReply,
  FileSystemJob,
  FileSystemReply,
  ShellEngineJob,
} from '../../engines/shell/protocol';

const MAX_SHELL_ENGINES = 2;

export function runShellEngineJob(job: FileSystemJob): Promise<FileSystemReply>;
export function runShellEngineJob(job: CollectionJob): Promise<CollectionReply>;
export function runShellEngineJob(job: ShellEngineJob): Promise<unknown> {
  return getEnginePool('shell-worker.mjs', MAX_SHELL_ENGINES).use((engine) => engine.run(job));
}
