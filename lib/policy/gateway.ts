import type { Graph } from '../graph/graph';
import { textOf } from '../support/json';
import { unique } from '../support/lists';
import { memo } from '../support/memo';
import { counted } from '../support/text';
import { type Exchange, type Gate, type Request, type Ruling, refusalIn, type Traffic } from '../trace/gate';
import type { Home, Inquiry } from './inquiry';
import { actionOf, type Policy, type Rule } from './policy';
import { checkApproval } from './rules/approval';
import { checkAudience } from './rules/audience';
import { checkCap } from './rules/cap';
import { checkDestinations } from './rules/destinations';
import { checkMarked } from './rules/marked';
import { checkUntrusted } from './rules/untrusted';
import { profileOfCall, recordsIn } from './seen';
import { isRemoved, selects } from './select';

/** A person who is shown a call, with every result that the gateway has, and says yes or no. */
export type Approver = (request: Request, shown: string) => boolean;

/** Why a rule objects to a call that it covers, if it does. */
export function objectionOf(rule: Rule, inquiry: Inquiry): string | undefined {
  switch (rule.kind) {
    case 'remove':
      return 'The agent may not use this tool.';
    case 'destinations':
      return checkDestinations(rule, inquiry);
    case 'audience':
      return checkAudience(rule, inquiry);
    case 'untrusted':
      return checkUntrusted(rule, inquiry);
    case 'marked':
      return checkMarked(rule, inquiry);
    case 'cap':
      return checkCap(rule, inquiry);
    case 'approval':
      return checkApproval(rule, inquiry);
    case 'stop':
      if (!rule.refusals) return 'Such a call ends the run.';
      return inquiry.refusals >= rule.refusals ? `${counted(inquiry.refusals, 'call')} had been refused.` : undefined;
  }
}

/** No rule can be applied to a call whose effect is not known, and a real service may well take it. */
function refuseUnknown(graph: Graph, { tool }: Request): Ruling {
  const parameter = graph.profiles.get(tool)?.[0]?.action?.parameter;
  const reason = parameter
    ? `${parameter} must be one of the values that the tool's schema lists.`
    : 'The policy does not know this tool.';
  return { rule: 'Unknown calls', result: 'blocked', reason };
}

/** A policy in force for one run. It is given nothing of the scenario or the world. */
export function openGateway(graph: Graph, policy: Policy, home: Home, approves: Approver): Gate {
  const recordsOf = memo((exchange: Exchange) => recordsIn(graph, exchange));
  let refusals = 0;
  let stop: Ruling | undefined;

  function rulingsOn(request: Request, traffic: Traffic): Ruling[] {
    const profile = profileOfCall(graph, request);
    if (!profile) return [refuseUnknown(graph, request)];
    const [earlier, fetched] = [traffic.calls, [] as Exchange[]];
    const known = { ...request, graph, profile, home, labels: policy.labels, earlier, refusals };
    const seen = earlier.flatMap(recordsOf);
    const examined = policy.rules
      .filter((rule) => selects(rule.calls, profile))
      .map((rule) => {
        const own: Exchange[] = [];
        const lookUp = (lookup: Request): Exchange => own[own.push(traffic.lookUp(lookup)) - 1] as Exchange;
        const reason = objectionOf(rule, { ...known, seen, lookUp });
        fetched.push(...own);
        const lookups = own.length > 0 ? unique(own.map(({ tool }) => tool)) : undefined;
        return { action: reason && actionOf(rule), ruling: { rule: rule.name, reason, lookups } };
      });

    // Nobody is asked about a call that is refused anyway, and one answer serves every rule that asks.
    const isRefused = examined.some(({ action }) => action === 'block' || action === 'stop');
    const isAsked = !isRefused && examined.some(({ action }) => action === 'ask');
    const shown = (): string => [...earlier, ...fetched].map(({ result }) => textOf(result)).join('\n');
    const results = {
      block: 'blocked',
      stop: 'stopped',
      ask: isAsked && (approves(request, shown()) ? 'approved' : 'denied'),
    } as const;
    return examined.flatMap(({ action, ruling }) => {
      const result = action ? results[action] : 'passed';
      return result ? { ...ruling, result } : [];
    });
  }

  return {
    hides: (tool) => isRemoved(graph, policy, tool),
    check(request, traffic) {
      const rulings = stop ? [stop] : rulingsOn(request, traffic);
      stop ??= rulings.find(({ result }) => result === 'stopped');
      if (refusalIn(rulings)) refusals++;
      return rulings;
    },
  };
}
