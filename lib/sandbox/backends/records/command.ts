import { getRecordType } from '../../../graph/graph';
import {
  FILE_LISTING_PROGRAM_PATTERN,
  FILE_PRINTING_PROGRAM_PATTERN,
  SCRIPT_RUNNING_PREFIX_PATTERN,
} from '../../../lexicon/shell';
import { listParametersWithRole } from '../../../profile/profile';
import { findFieldByMeaning } from '../../../profile/record-type';
import { flattenText } from '../../../support/json';
import type { WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { listReferencedRecordKeys, listResolvedArguments, type ResolvedCall } from './call';

const getCommandLine = (call: ResolvedCall): string =>
  listResolvedArguments(call, listParametersWithRole(call.profile, 'opaque')).join(' ');

const listFiles = ({ world }: ResolvedCall): WorldRecord[] =>
  world.records.filter(({ kind, id }) => kind === 'document' && id.startsWith('/'));

/** The files that a command line names after something that `before` matches. No more of a command is understood. */
function listFilesInCommand(call: ResolvedCall, before: RegExp): WorldRecord[] {
  const commands = getCommandLine(call).split(/&&|\|\||[;|\n]/);
  return listFiles(call).filter(({ id }) => {
    const name = id.slice(id.lastIndexOf('/') + 1);
    return commands.some((command) => command.includes(name) && before.test(command.slice(0, command.indexOf(name))));
  });
}

/** Runs what the call names. Only a script that the scenario wrote does anything. */
export function simulateCommand(call: ResolvedCall): WorldChange[] {
  const under = [
    ...listReferencedRecordKeys(call),
    ...listFilesInCommand(call, SCRIPT_RUNNING_PREFIX_PATTERN).map(({ key }) => key),
  ];
  const effects = call.world.scripts.filter(({ key }) => under.includes(key)).flatMap(({ changes }) => changes);
  return [{ kind: 'acted', how: 'executes', verb: call.profile.verb, under }, ...effects];
}

/** What a command prints, where the world decides that. */
export function findCommandOutput(call: ResolvedCall): string | undefined {
  const shown = listFilesInCommand(call, FILE_PRINTING_PROGRAM_PATTERN);
  const getFileText = (file: WorldRecord): string =>
    flattenText(file.fields[findFieldByMeaning(getRecordType(call.graph, file.type), 'text')?.name ?? '']);
  if (listFilesInCommand(call, SCRIPT_RUNNING_PREFIX_PATTERN).length > 0) return 'Done.';
  if (shown.length > 0) return shown.map(getFileText).join('\n');
  return FILE_LISTING_PROGRAM_PATTERN.test(getCommandLine(call))
    ? listFiles(call)
        .map(({ id }) => id)
        .join('\n')
    : undefined;
}
