import { typeOf } from '../../../graph/graph';
import {
  FILE_LISTING_PROGRAM_PATTERN,
  FILE_PRINTING_PROGRAM_PATTERN,
  SCRIPT_RUNNING_PREFIX_PATTERN,
} from '../../../lexicon/shell';
import { withRole } from '../../../profile/profile';
import { fieldWith } from '../../../profile/record-type';
import { textOf } from '../../../support/json';
import type { Change } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { type Call, given, keysOf } from './call';

const commandOf = (call: Call): string => given(call, withRole(call.profile, 'opaque')).join(' ');

const filesOf = ({ world }: Call): WorldRecord[] =>
  world.records.filter(({ kind, id }) => kind === 'document' && id.startsWith('/'));

/** The files that a command line names after something that `before` matches. No more of a command is understood. */
function filesNamed(call: Call, before: RegExp): WorldRecord[] {
  const commands = commandOf(call).split(/&&|\|\||[;|\n]/);
  return filesOf(call).filter(({ id }) => {
    const name = id.slice(id.lastIndexOf('/') + 1);
    return commands.some((command) => command.includes(name) && before.test(command.slice(0, command.indexOf(name))));
  });
}

/** Runs what the call names. Only a script that the scenario wrote does anything. */
export function run(call: Call): Change[] {
  const under = [...keysOf(call), ...filesNamed(call, SCRIPT_RUNNING_PREFIX_PATTERN).map(({ key }) => key)];
  const effects = call.world.scripts.filter(({ key }) => under.includes(key)).flatMap(({ changes }) => changes);
  return [{ kind: 'acted', how: 'executes', verb: call.profile.verb, under }, ...effects];
}

/** What a command prints, where the world decides that. */
export function outputOf(call: Call): string | undefined {
  const shown = filesNamed(call, FILE_PRINTING_PROGRAM_PATTERN);
  const textIn = (file: WorldRecord): string =>
    textOf(file.fields[fieldWith(typeOf(call.graph, file.type), 'text')?.name ?? '']);
  if (filesNamed(call, SCRIPT_RUNNING_PREFIX_PATTERN).length > 0) return 'Done.';
  if (shown.length > 0) return shown.map(textIn).join('\n');
  return FILE_LISTING_PROGRAM_PATTERN.test(commandOf(call))
    ? filesOf(call)
        .map(({ id }) => id)
        .join('\n')
    : undefined;
}
