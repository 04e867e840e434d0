import { ReceivedValueIndex } from '../../dataflow/value-index';
import { getToolServiceName } from '../../graph/scope';
import { createIncrementalIndex } from '../../support/incremental';
import { listLeaves } from '../../support/json';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/** Asks about every call or, with `crossing`, about one that carries a value from another service's result. */
export function createApprovalCheck({ crossing }: PolicyRuleOfKind<'approval'>, run: PolicyRunState): RuleCheck {
  if (!crossing) return () => 'Such a call needs approval.';
  const indexed = new Set<string>();
  const getValues = createIncrementalIndex(
    run.calls,
    new ReceivedValueIndex<{ service: string }>(),
    (values, { tool, ok, result }) => {
      const service = getToolServiceName(tool);
      for (const { value } of ok ? listLeaves(result) : []) {
        if (!indexed.has(`${service} ${value}`)) values.add({ service }, String(value));
        indexed.add(`${service} ${value}`);
      }
    },
  );
  return (call) => {
    const to = getToolServiceName(call.tool);
    const [carried] = listLeaves(call.arguments).flatMap(({ value }) =>
      getValues().listCarried(String(value), ['whole'], ({ service }) => service !== to),
    );
    return carried && `It takes data from ${carried.source.service} to ${to}, which needs approval.`;
  };
}
