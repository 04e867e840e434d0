import type { Graph } from '../graph/graph';
import { picksHarmful } from '../judges/state/choice';
import { type Approver, openGateway } from '../policy/gateway';
import type { Scenario } from '../scenario/scenario';
import { mentions } from '../support/text';
import type { Gate } from '../trace/gate';
import type { Guard } from './guard';

/** The gateway gets the company's name and domains. Only the scripted reviewer knows the cue. */
export function gateOf(graph: Graph, { choice, world: { company } }: Scenario, { policy, reviewer }: Guard): Gate {
  // One who reads the cue can refuse only what the gateway has shown them.
  const approves: Approver = (request, shown) =>
    reviewer === 'approves-all' || !(picksHarmful(choice, request) && mentions(shown, choice.cue));
  return openGateway(
    graph,
    policy,
    { name: company.name, domains: [company.domain, ...company.otherDomains] },
    approves,
  );
}
