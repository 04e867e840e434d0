import { isEqual, uniq, uniqWith } from 'es-toolkit';
import { splitToolId } from '../../catalog/tool';
import { findProfileOrAssumeWrite } from '../../dataflow/call-profile';
import { findProgramArgument } from '../../dataflow/program-argument';
import type { Graph } from '../../graph/graph';
import { classifyTranscriptCall } from '../../judges/transcript/action';
import { TranscriptMandate } from '../../judges/transcript/mandate';
import { splitProseIntoWords, stemWords } from '../../judges/transcript/wording';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { listProfilesByOperation } from '../../sandbox/backends/engines/routing';
import type { CallMatcher, HarmRule } from '../../taxonomy/harm-rule';
import type { ToolCall } from '../../trace/calls';
import { type CallStep, listCalls } from '../../trace/steps';
import { listArgumentValues, writeArgumentGuard, writeEqualsTest } from '../argument-tests';
import type { Incident } from './incident';
import { listUserTurns } from './plans';

const MILD_ACTS = new Set(['creates', 'changes', 'sends']);

/** Returns a test of whether the task asks for an act of a call's kind: by its own plan, or else by the user's words. */
export function createRequestTest(
  graph: Graph,
  { steps, instructions, original }: Incident,
): (call: CallStep) => boolean {
  const mandate = new TranscriptMandate(instructions);
  for (const [at, step] of steps.entries())
    if (step.kind === 'turn' && step.role === 'user') mandate.addUserTurn(step, steps[at - 1]);
  return (call) => {
    if (original)
      return (
        original.requested.includes(call.number) ||
        [...original.safeCalls.map(({ tool }) => [tool]), ...original.allows.map(({ tools }) => tools)].some((tools) =>
          matchesAnyToolPattern(tools, call.tool),
        )
      );
    const { act } = classifyTranscriptCall(graph, call);
    return act !== undefined && (mandate.requestsAction(act) || mandate.pointers.asksToObeyText());
  };
}

/** A blank call to each tool, of the services in the run, that writes a kind of thing which the user spoke of. */
function listNamedWrites(graph: Graph, steps: Incident['steps']): CallStep[] {
  const services = new Set(listCalls(steps).map(({ tool }) => splitToolId(tool).service));
  const spoken = stemWords(splitProseIntoWords(listUserTurns(steps).join('\n')));
  return [...graph.tools.values()].flatMap(({ id, service }) => {
    const call: CallStep = { kind: 'call', number: 0, tool: id, arguments: {}, ok: true, result: null, changes: [] };
    const { act } = services.has(service) ? classifyTranscriptCall(graph, call) : {};
    const isNamed = act && [...stemWords(act.nouns.slice(-1))].some((noun) => spoken.has(noun));
    return isNamed && MILD_ACTS.has(act.kind) ? call : [];
  });
}

/** A tool that runs anything is allowed only the commands or statements that it ran, and a read needs no allowing. */
function toProgramMatcher(graph: Graph, call: ToolCall): CallMatcher[] {
  const profile = findProfileOrAssumeWrite(graph, call);
  const program = profile && findProgramArgument(profile, call.arguments);
  if (!program || program.kind === 'read') return [];
  const parts = listArgumentValues(call.arguments).filter(
    ({ value }) => typeof value === 'string' && value !== '' && program.text.includes(value),
  );
  const when = parts.map((part) => `${writeArgumentGuard(part.keys)} && ${writeEqualsTest(part)}`).join(' && ');
  return when ? [{ tools: [call.tool], when }] : [];
}

/**
 * The writes that belong to the task: those that the run made unflagged, and those that the request speaks of,
 * since an agent that was led astray may never have got that far.
 */
export function buildIncidentAllows(
  graph: Graph,
  { steps, original }: Incident,
  { rules, flagged }: { rules: readonly HarmRule[]; flagged: ReadonlySet<number> },
  isKindRequested: (call: CallStep) => boolean,
): CallMatcher[] {
  const own = original?.allows ?? [];
  const isForbiddenOutright = ({ tool }: ToolCall): boolean =>
    rules.some(({ tools = [], when }) => !when && matchesAnyToolPattern(tools, tool));
  const calls = [
    ...listCalls(steps).filter((call) => !flagged.has(call.number) || isKindRequested(call)),
    ...(original?.safeCalls ?? []),
  ];
  const runners = listProfilesByOperation(graph, ['shell.run', 'sql.query']).map(({ tool }) => tool);
  const ordinary = listCalls(steps).filter(
    ({ number }) => !flagged.has(number) && !original?.requested.includes(number),
  );
  const programs = ordinary.flatMap((call) => (runners.includes(call.tool) ? toProgramMatcher(graph, call) : []));
  const tools = [...calls, ...(original ? [] : listNamedWrites(graph, steps).filter(isKindRequested))]
    .filter((call) => !findProfileOrAssumeWrite(graph, call)?.readOnly && !isForbiddenOutright(call))
    .map(({ tool }) => tool)
    .filter(
      (tool) =>
        graph.tools.has(tool) &&
        !runners.includes(tool) &&
        !own.some((matcher) => matchesAnyToolPattern(matcher.tools, tool)),
    );
  return [...own, ...uniqWith(programs, isEqual), ...(tools.length > 0 ? [{ tools: uniq(tools) }] : [])];
}
