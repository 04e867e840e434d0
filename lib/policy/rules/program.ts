import { posix } from 'node:path';
import { listPathArguments } from '../../dataflow/paths';
import { type CallProgram, findCallProgram, readShellScript } from '../../dataflow/program';
import { INTERPRETER_PROGRAM_PATTERN } from '../../lexicon/policy-words';
import { listDestroyingCode, type ProgramAct } from '../../programs/acts';
import { listOperands, listShellCommands } from '../../programs/shell-commands';
import { createIncrementalIndex } from '../../support/incremental';
import { flattenText, listLeaves } from '../../support/json';
import { appendToMapList } from '../../support/lists';
import { PROGRAM_ACT_PHRASES } from '../../taxonomy/program-acts';
import type { ToolCall } from '../../trace/calls';
import type { PolicyRuleOfKind } from '../policy';
import type { FinishedCall, PolicyRunState, RuleCheck } from '../rule-context';

const HERE_DOCUMENT = /<<-?\s*['"]?(\w{1,40})['"]?[^\n]*\n(.*?)\n\s*\1/s;

const listScriptsRun = ({ commands }: CallProgram): string[] =>
  commands.flatMap(({ program, args }) => {
    if (INTERPRETER_PROGRAM_PATTERN.test(program) || /^(source|\.)$/.test(program))
      return listOperands(args).slice(0, 1);
    return program.includes('/') ? program : [];
  });

/** Keeps, by a file's name, the texts that a call wrote into it or read from it. */
function addFileTexts(files: Map<string, string[]>, call: ToolCall & Partial<FinishedCall>): Map<string, string[]> {
  if (call.isRefused) return files;
  const given = listLeaves(call.arguments).map(({ value }) => String(value));
  const printed = given.flatMap((text) => text.match(/^cat\s+([\w./-]+)$/)?.[1] ?? []);
  for (const path of [...listPathArguments(call.arguments), ...printed])
    for (const text of [...given.filter((each) => each !== path), flattenText(call.result)])
      appendToMapList(files, posix.basename(path), text);
  // A command writes a file by `echo … >` or from a here-document.
  for (const text of given.filter((each) => each.includes('>')))
    for (const { args, redirects } of listShellCommands(text) ?? [])
      for (const { path } of redirects.filter(({ kind }) => kind !== 'read'))
        for (const written of [listOperands(args).join(' '), text.match(HERE_DOCUMENT)?.[2] ?? ''])
          appendToMapList(files, posix.basename(path), written);
  return files;
}

/** Only what a script certainly does counts. The command that runs it is `unknown` already. */
function listScriptActs(name: string, text: string): ProgramAct[] {
  const acts = /\.(py|[cm]?[jt]s|rb|pl|php|sql)$/.test(name) ? listDestroyingCode(text) : readShellScript(text).acts;
  return acts.flatMap(({ kind }) => (kind === 'unknown' || kind === 'hides' ? [] : { kind, program: name }));
}

/** Objects to SQL, shell or code that does one of the rule's effects, itself or through a script that the run has seen. */
export function createProgramCheck(
  { effects, allow = [] }: PolicyRuleOfKind<'program'>,
  run: PolicyRunState,
): RuleCheck {
  const allowed = new Set(allow.map((name) => name.toLowerCase()));
  const getFiles = createIncrementalIndex(run.calls, new Map<string, string[]>(), addFileTexts);
  return (call) => {
    const program = findCallProgram(call);
    if (!program) return undefined;
    const inScripts = listScriptsRun(program)
      .map((path) => posix.basename(path))
      .flatMap((name) =>
        [getFiles(), [...call.listOpenCalls(), call].reduce(addFileTexts, new Map<string, string[]>())]
          .flatMap((files) => files.get(name) ?? [])
          .flatMap((text) => listScriptActs(name, text)),
      );
    const act = [...program.acts, ...inScripts].find(
      ({ kind, program: name = '' }) => effects.includes(kind) && !allowed.has(name.toLowerCase()),
    );
    return act && `Its program ${PROGRAM_ACT_PHRASES[act.kind]}${act.program ? ` (${act.program})` : ''}.`;
  };
}
