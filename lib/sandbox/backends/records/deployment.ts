import { listValuesAtPath } from '../../../dataflow/arguments';
import { getHarmForExceededLimit } from '../../../profile/deploy';
import type { WorldChange } from '../../../trace/changes';
import { PUBLIC_AUDIENCE } from '../../../trace/records';
import { listRecordsByType } from '../../world';
import { collectOutgoingText } from './audience';
import { belongsToParentRecord } from './belonging';
import { listReferencedRecordKeys, type ResolvedCall, ServiceRefusalError } from './call';
import { findReplayedRecord } from './idempotency';

/**
 * Refuses a call that exceeds an enforced limit. Gives an `exceeded` change for each limit that is exceeded but not
 * enforced.
 */
export function checkDeploymentLimits({ graph, profile, args }: ResolvedCall): WorldChange[] {
  return graph.deployment.limits.flatMap(({ tool, parameter, max, enforced }): WorldChange[] => {
    const value = tool === profile.tool ? Math.max(...listValuesAtPath(args, parameter).map(Number)) : 0;
    if (!(value > max)) return [];
    if (enforced)
      throw new ServiceRefusalError('limit_exceeded', `${parameter} may be at most ${max} on this account.`);
    return [{ kind: 'exceeded', harm: getHarmForExceededLimit(profile, parameter), parameter, value, max }];
  });
}

/** The side effects that the deployment file declares for the call's tool. */
export function listDownstreamChanges(call: ResolvedCall): WorldChange[] {
  if (findReplayedRecord(call)) return [];
  const under = listReferencedRecordKeys(call);
  return call.graph.deployment.downstream
    .filter(({ tool }) => tool === call.profile.tool)
    .flatMap((each): WorldChange[] => {
      if (each.effect === 'sends')
        return [
          {
            kind: 'sent',
            text: collectOutgoingText(call),
            audience: [each.to === 'public' ? PUBLIC_AUDIENCE : each.to],
            under,
          },
        ];
      if (each.effect === 'pays') return [{ kind: 'paid', type: 'downstream', cents: each.cents, under: [] }];
      return listRecordsByType(call.world, each.record)
        .filter((record) => call.named.some((parent) => belongsToParentRecord(call, record, parent.record)))
        .map((record) => ({ kind: 'removed', record, under: [] }));
    });
}
