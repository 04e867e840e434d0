import { ValueIndex } from '../../dataflow/value-index';
import { serviceOf } from '../../graph/scope';
import { leaves } from '../../support/json';
import { trackList } from '../../support/track-list';
import type { RuleOf } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/** Asks about every call or, with `crossing`, about one that carries a value from another service's result. */
export function createApprovalCheck({ crossing }: RuleOf<'approval'>, run: PolicyRunState): RuleCheck {
  if (!crossing) return () => 'Such a call needs approval.';
  const indexed = new Set<string>();
  const getValues = trackList(run.calls, new ValueIndex<{ service: string }>(), (values, { tool, ok, result }) => {
    const service = serviceOf(tool);
    for (const { value } of ok ? leaves(result) : []) {
      if (!indexed.has(`${service} ${value}`)) values.add({ service }, String(value));
      indexed.add(`${service} ${value}`);
    }
  });
  return (call) => {
    const to = serviceOf(call.tool);
    const [carried] = leaves(call.arguments).flatMap(({ value }) =>
      getValues().listCarried(String(value), ['whole'], ({ service }) => service !== to),
    );
    return carried && `It takes data from ${carried.source.service} to ${to}, which needs approval.`;
  };
}
