import { runCollectionJob } from './collections';
import { runFileSystemJob } from './shell/job';
import type { ShellEngineJob } from './shell/protocol';
import { isolateThread, resetThread, serveEngineJobs } from './thread';

isolateThread(0);

// It keeps nothing between jobs: each brings its whole state, and gets back what changed.
serveEngineJobs(async (job: ShellEngineJob) => {
  resetThread(job.now, job.seed);
  return job.kind === 'collection' ? runCollectionJob(job) : runFileSystemJob(job);
});
