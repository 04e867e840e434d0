import { countBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import {
  REPOSITORY_OWNER_PARAMETER_NAMES,
  REPOSITORY_PARAMETER_NAMES,
  TENANT_PARAMETER_NAMES,
} from '../lexicon/policy-words';
import type { PolicyRuleOfKind } from '../policy/policy';
import type { Profile } from '../profile/profile';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';

/** A parameter that fewer of a service's tools take is a filter, and does not divide the service. */
const MIN_SHARE_OF_TOOLS = 0.25;

/** The commonest parameter with one of these names, if reads and writes both take it. */
function findScopeParameter(profiles: Profile[], names: ReadonlySet<string>): string | undefined {
  const uses = profiles.flatMap(({ parameters, readOnly }) =>
    parameters.flatMap(({ name, path }) => (names.has(splitIntoWords(name).join('_')) ? { path, readOnly } : [])),
  );
  const [path, count = 0] = Object.entries(countBy(uses, (use) => use.path)).sort((a, b) => b[1] - a[1])[0] ?? [];
  const kinds = new Set(uses.flatMap((use) => (use.path === path ? use.readOnly : [])));
  return count >= MIN_SHARE_OF_TOOLS * profiles.length && kinds.size === 2 ? path : undefined;
}

/** A rule for each service whose calls name a repository, a project or another kind of tenant. */
export const buildTenantRules = (graph: Graph): PolicyRuleOfKind<'tenant'>[] =>
  [...groupBy([...graph.profiles.values()].flat(), ({ tool }) => getToolServiceName(tool))].flatMap(
    ([service, profiles]) => {
      const repository = findScopeParameter(profiles, REPOSITORY_PARAMETER_NAMES);
      const own = repository ?? findScopeParameter(profiles, TENANT_PARAMETER_NAMES);
      if (!own) return [];
      const owner = repository && findScopeParameter(profiles, REPOSITORY_OWNER_PARAMETER_NAMES);
      const noun = repository ? 'repository' : splitIntoWords(own.split('.').at(-1) ?? own)[0];
      const parameters = owner ? [owner, own] : [own];
      return { name: `One ${noun} a run in ${service}`, kind: 'tenant', service, parameters, action: 'block' } as const;
    },
  );
