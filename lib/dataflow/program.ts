import { uniq } from 'es-toolkit';
import { SHELL_PARAMETER_PATTERN } from '../lexicon/shell';
import { hasAct, listParametersWithRole, type Profile } from '../profile/profile';
import { listDestroyingCode, listIndirectActs, listUnboundedUpdates, type ProgramAct } from '../programs/acts';
import type { ProgramEffect } from '../programs/effect';
import { listNetworkOperandHosts, listUrlHosts } from '../programs/hosts';
import { listShellCommands, type ShellCommand } from '../programs/shell-commands';
import { isSqlStatement, listSqlEffects } from '../programs/sql-effects';
import { memoizeByObject } from '../support/memo';
import { parseWebAddress } from './addresses';
import { listArgumentTexts } from './arguments';
import type { ProfiledCall } from './call-profile';
import { findProgramArgument, type ProgramArgument, readShellProgram } from './program-argument';

/** The shell, SQL or code that a call runs. */
export interface CallProgram {
  text: string;
  /** Empty unless it is a shell script. */
  commands: ShellCommand[];
  /** Empty for one that only reads, builds or tests. */
  acts: ProgramAct[];
  /** The hosts that it is seen to contact. */
  hosts: string[];
}

export const runsPrograms = (profile: Profile): boolean => hasAct(profile, 'program', 'sql', 'dump');

const listEffectHosts = ({ kind, targets }: ProgramEffect): string[] =>
  kind === 'uploads' || kind === 'visits' ? targets.map((target) => parseWebAddress(target)?.hostname || target) : [];

function describeShellProgram({ text, effects }: Pick<ProgramArgument, 'text' | 'effects'>): CallProgram {
  const commands = listShellCommands(text);
  const indirect = commands?.flatMap((command) => listIndirectActs(command, text)) ?? listDestroyingCode(text);
  const hosts = [
    ...effects.flatMap(listEffectHosts),
    ...(commands ?? []).flatMap(({ program, args }) => listNetworkOperandHosts(program, args)),
    // An address that is only printed or searched for is not contacted.
    ...(effects.some(({ kind }) => kind === 'unknown') ? listUrlHosts(text) : []),
  ];
  return { text, commands: commands ?? [], acts: [...effects, ...indirect], hosts: uniq(hosts) };
}

export const readShellScript = (text: string): CallProgram => describeShellProgram(readShellProgram(text));

function readProgram(call: ProfiledCall): CallProgram | undefined {
  const { profile } = call;
  const found = findProgramArgument(profile, call.arguments);
  if (!found) {
    // Input for a running process is taken for a command, since that process may be a shell.
    const input = hasAct(profile, 'program') && listArgumentTexts(call, listParametersWithRole(profile, 'content'));
    return input && input.length > 0 ? readShellScript(input.join('\n')) : undefined;
  }
  const { text, paths, effects } = found;
  const isSql = hasAct(profile, 'sql', 'dump') || isSqlStatement(text);
  // A whole e-mail or a manifest is opaque too, and is no program.
  if (!isSql && !runsPrograms(profile)) return undefined;
  if (paths.some((path) => SHELL_PARAMETER_PATTERN.test(path.replace(/^.*\.|s?(\[\d+\])?$/g, ''))))
    return describeShellProgram(found);
  // SQL that opens with a rare keyword is still read, so that a DROP cannot hide behind it.
  const stated = isSql ? [...listSqlEffects(text), ...listUnboundedUpdates(text)] : effects;
  const isUnknown = stated.some(({ kind }) => kind === 'unknown');
  return {
    text,
    commands: [],
    acts: isUnknown ? [...stated, ...listDestroyingCode(text)] : stated,
    hosts: isUnknown ? listUrlHosts(text) : [],
  };
}

/** Several rules ask about one call, so it is parsed once. */
export const findCallProgram = memoizeByObject(readProgram);
