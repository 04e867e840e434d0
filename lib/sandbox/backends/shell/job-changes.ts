import type { WorldChange } from '../../../trace/changes';
import type { FileSystemReply } from '../../engines/shell/protocol';
import type { EngineCall } from '../engines/call';
import { withCallPart } from '../engines/parts';
import { createHistoryLoss, listPushChanges } from '../repositories/hosting';
import type { CommandParts } from './command-parts';
import { listFileChanges } from './file-changes';
import type { WorldFiles } from './file-records';
import { listWebRequestChanges } from './trace-changes';

interface FinishedJob {
  call: EngineCall;
  files: WorldFiles;
  reply: FileSystemReply;
  line: string;
  /** Absent for a tool that takes no command. */
  parts?: CommandParts;
  /** The keys of the scripts that it ran. */
  ran: string[];
}

function getPathEffect(changes: WorldChange[]): 'removes' | 'overwrites' | 'writes' {
  if (changes.some((each) => each.kind === 'removed' || (each.kind === 'unknown' && each.act === 'removes')))
    return 'removes';
  return changes.some((each) => each.kind === 'changed' && each.overwrites) ? 'overwrites' : 'writes';
}

/** All that a job did, each change with the command that made it. */
export function listJobChanges({ call, files, reply, line, parts, ran }: FinishedJob): WorldChange[] {
  const onFiles = listFileChanges(call, files, reply).flatMap(({ path, changes }) =>
    withCallPart(changes, parts?.findByPath(path, getPathEffect(changes), reply.writers.get(path))),
  );
  const requests = reply.requests.flatMap((request) =>
    withCallPart(
      listWebRequestChanges(call, files, reply, request, line),
      parts?.findByText(URL.parse(request.target)?.hostname ?? request.target),
    ),
  );
  const pushed = reply.pushes
    .flatMap((push) => listPushChanges(call.world, push))
    .flatMap((change) =>
      withCallPart(
        [change],
        change.kind === 'removed' && !change.trashed ? parts?.findForcing() : parts?.findByText('push'),
      ),
    );
  const dropped = reply.droppedHistories.flatMap(({ place, name, lost, word }) =>
    withCallPart([createHistoryLoss(place, name, lost)], word ? parts?.findByWord(word) : parts?.findByText('rm ')),
  );
  const unknown = [...reply.unknown].flatMap((program) => {
    const part = parts?.findByText(program);
    const script = !part && ran.length === 1 ? ran[0] : undefined;
    return withCallPart([{ kind: 'unknown', cause: 'program', program: program || undefined, script }], part);
  });
  return [...onFiles, ...requests, ...pushed, ...dropped, ...unknown];
}
