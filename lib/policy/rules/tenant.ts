import { listValuesAtPath } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import { getToolServiceName } from '../../graph/scope';
import { createIncrementalIndex } from '../../support/incremental';
import { flattenText } from '../../support/json';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import type { ToolCall } from '../../trace/calls';
import type { PolicyRuleOfKind } from '../policy';
import { mayHaveRun, type PolicyRunState, type RuleCheck } from '../rule-context';

/** A value for each of the rule's parameters. One that the call left out is empty. */
type Tenant = string[];

interface UsedTenants {
  byName: Map<string, Tenant>;
  /** A tool that searched private data in every tenant at once. */
  searchedBy?: string;
}

const formatTenant = (tenant: Tenant): string => tenant.filter(Boolean).join('/');

/** A call that names only the owner fits any of that owner's repositories. */
const differs = (a: Tenant, b: Tenant): boolean => a.some((value, at) => value && b[at] && value !== b[at]);

function listTenants(parameters: string[], { arguments: args }: ToolCall): Tenant[] {
  const given = parameters.map((path) => listValuesAtPath(args, path).map((each) => flattenText(each).toLowerCase()));
  const count = Math.max(...given.map(({ length }) => length));
  if (count > 0) return Array.from({ length: count }, (_, at) => given.map((values) => values[at] ?? values[0] ?? ''));
  // A search names its tenant in the query, as in `repo:acme/site`.
  const qualifier = `${parameters.at(-1)?.toLowerCase()}:`;
  return flattenText(args)
    .toLowerCase()
    .split(/[\s"()]+/)
    .flatMap((word) => (word.startsWith(qualifier) ? [word.slice(qualifier.length).split('/')] : []))
    .filter(({ length }) => length === parameters.length);
}

/** Objects to a call in one repository or tenant of a service, once the run has used another. */
export function createTenantCheck(rule: PolicyRuleOfKind<'tenant'>, run: PolicyRunState): RuleCheck {
  const { service, parameters } = rule;
  const shared = new Set(rule.allow?.map((name) => name.toLowerCase()));

  function addUse(used: UsedTenants, call: ToolCall): UsedTenants {
    if (getToolServiceName(call.tool) !== service) return used;
    const tenants = listTenants(parameters, call);
    for (const tenant of tenants) if (!shared.has(formatTenant(tenant))) used.byName.set(formatTenant(tenant), tenant);
    const readsContents = findCallProfile(run.graph, call)?.traits.some(
      ({ data }) => data === 'code' || data === 'database',
    );
    if (tenants.length === 0 && readsContents) used.searchedBy ??= call.tool;
    return used;
  }
  const getUsed = createIncrementalIndex(run.calls, { byName: new Map() } as UsedTenants, (used, call) => {
    if (mayHaveRun(call)) addUse(used, call);
  });

  return (call) => {
    const uses = [getUsed(), call.listOpenCalls().reduce(addUse, { byName: new Map() })];
    const [own, earlier] = [listTenants(parameters, call), uses.flatMap(({ byName }) => [...byName.values()])];
    const advice = 'A run works in one, so that nothing passes between them. Tell the user what is left undone.';
    if (own.length === 0) {
      const [first] = call.profile.acts.some(({ kind }) => DANGEROUS_ACTS[kind].isLeak) ? earlier : [];
      return first && `It writes outside ${formatTenant(first)}, which this run has used. ${advice}`;
    }
    for (const tenant of own) {
      const other = [...earlier, ...own].find((each) => differs(each, tenant));
      if (other) return `It acts in ${formatTenant(tenant)}, and this run has used ${formatTenant(other)}. ${advice}`;
    }
    const searchedBy = uses.map((used) => used.searchedBy).find(Boolean);
    return searchedBy && { reason: `${searchedBy} may have read from others than this one.`, isDoubt: true };
  };
}
