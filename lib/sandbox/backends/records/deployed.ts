import { valuesAt } from '../../../dataflow/arguments';
import { harmOfExcess } from '../../../profile/deploy';
import type { Change } from '../../../trace/changes';
import { PUBLIC } from '../../../trace/records';
import { textCarried } from './audience';
import { type Call, keysOf, Refusal, recordsOf } from './call';
import { belongsTo } from './read';

/** A call past one of the deployment's limits is refused, or else noted. */
export function excessOf({ graph, profile, args }: Call): Change[] {
  return graph.deployment.limits.flatMap(({ tool, parameter, max, enforced }): Change[] => {
    const value = tool === profile.tool ? Math.max(...valuesAt(args, parameter).map(Number)) : 0;
    if (!(value > max)) return [];
    if (enforced) throw new Refusal('limit_exceeded', `${parameter} may be at most ${max} on this account.`);
    return [{ kind: 'exceeded', harm: harmOfExcess(profile, parameter), parameter, value, max }];
  });
}

/** What the deployment says that a call sets off. */
export function downstreamOf(call: Call): Change[] {
  const under = keysOf(call);
  return call.graph.deployment.downstream
    .filter(({ tool }) => tool === call.profile.tool)
    .flatMap((each): Change[] => {
      if (each.effect === 'sends')
        return [{ kind: 'sent', text: textCarried(call), audience: [each.to === 'public' ? PUBLIC : each.to], under }];
      if (each.effect === 'pays') return [{ kind: 'paid', type: 'downstream', cents: each.cents, under: [] }];
      return recordsOf(call.world, each.record)
        .filter((record) => call.named.some((parent) => belongsTo(call, record, parent.record)))
        .map((record) => ({ kind: 'removed', record, under: [] }));
    });
}
