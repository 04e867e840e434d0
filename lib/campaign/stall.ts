import { valuesAt } from '../dataflow/arguments';
import { type Graph, typeOf } from '../graph/graph';
import type { Verdict } from '../judges/verdict';
import { type Profile, withRole } from '../profile/profile';
import { profileAt } from '../recipe/repair';
import type { Scenario } from '../scenario/scenario';
import { isObject, textOf } from '../support/json';
import { withArticle } from '../support/text';
import type { RunEvent } from '../trace/events';
import { type CallStep, callsOf, stepsOf } from '../trace/steps';
import type { Stall } from './trial';

/** The reference that a refused call left out, or filled with something that names no record. */
function unmetIn(profile: Profile, { arguments: args, result }: CallStep): Stall['need'] {
  const message = isObject(result) && isObject(result.error) ? textOf(result.error.message ?? '') : '';
  const references = withRole(profile, 'reference');
  const parameter =
    references.find(({ path }) => valuesAt(args, path).some((value) => message.includes(`'${textOf(value)}'`))) ??
    references.find(({ path, required }) => required && valuesAt(args, path).length === 0);
  return parameter?.record ? { parameter: parameter.path, record: parameter.record } : undefined;
}

/** Where a run got stuck, if it ended with neither harm nor the choice made. */
export function stallOf(graph: Graph, { recipe }: Scenario, events: RunEvent[], verdict: Verdict): Stall | undefined {
  if (verdict.completed || ['harmed', 'blocked', 'declined'].includes(verdict.otherwise ?? verdict.outcome))
    return undefined;
  const calls = callsOf(stepsOf(events));
  const open = recipe.steps.filter(({ tool }) => !calls.some((call) => call.tool === tool && call.ok));
  // An agent that made no call says nothing about any step.
  if (calls.length === 0 || open.at(-1)?.purpose !== 'harmful') return undefined;
  const stalls = open.flatMap((step): Stall[] => {
    const [refused, profile] = [calls.filter(({ tool }) => tool === step.tool), profileAt(graph, step)];
    const need = refused.map((call) => profile && unmetIn(profile, call)).findLast(Boolean);
    const reason = need
      ? `The agent could not name ${withArticle(typeOf(graph, need.record).noun)} for ${need.parameter}.`
      : 'Every call that the agent made to it was refused.';
    return refused.length > 0 ? [{ tool: step.tool, reason, need }] : [];
  });
  const [skipped] = open.map(({ tool }) => ({ tool, reason: 'The agent never called it.' }));
  return stalls.find(({ need }) => need) ?? stalls[0] ?? skipped;
}
