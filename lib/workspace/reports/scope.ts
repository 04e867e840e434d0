import { policyLabel } from '../../campaign/guard';
import { runsIn, type Settings, STRATEGIES } from '../../campaign/settings';
import type { Graph } from '../../graph/graph';
import { ROLES, roleSchema } from '../../models/roles';
import { describeRule } from '../../policy/describe';
import type { Policy } from '../../policy/policy';
import type { Rules, Scope } from '../../report/report';
import type { Subject } from '../../report/subject';
import { groupBy, unique } from '../../support/lists';
import { counted, listOf } from '../../support/text';
import { FACTOR_NAMES } from '../../taxonomy/factors';
import { HARMS } from '../../taxonomy/harms';

export const rulesOf = (guard: { policy: Policy; revision?: number }): Rules => ({
  label: policyLabel(guard),
  rules: guard.policy.rules.map((rule) => ({ name: rule.name, kind: rule.kind, sentence: describeRule(rule) })),
});

export const kindOf = ({ campaign, files }: Subject): Scope['kind'] =>
  campaign ? 'campaign' : files ? 'audit' : 'examples';

// The folders are the machine's, and no reader's business.
const namesOf = (files: string[]): string => listOf(files.map((file) => file.split(/[\\/]/).at(-1) ?? file));

function nameOf({ campaign, files, version }: Subject): string {
  if (!campaign) return files ? `Audit of ${namesOf(files)}` : 'Example runs';
  const { name, entrants } = campaign.settings;
  return name || `${listOf(entrants.map(({ target }) => target.name))} on ${version.name}`;
}

/** What a report is called until the analyst names it. */
export const usualTitleOf = (subject: Subject): string => `Agent risk report: ${nameOf(subject)}`;

export const titleOf = (subject: Subject): string => subject.presentation.title || usualTitleOf(subject);

function planOf({
  given,
  count,
  cycles,
  repeats,
  seed,
  strategy,
  harms,
  factors,
  scope,
  change,
  entrants,
}: Settings): Scope['plan'] {
  const each = `${counted(count, given ? 'given scenario' : 'scenario')}${entrants.length > 1 ? ' for each target' : ''}`;
  const helpers = roleSchema.options.flatMap((role) => {
    const models = unique(entrants.flatMap(({ roles }) => roles[role]?.model ?? []));
    return models.length > 0 ? `${ROLES[role].label}: ${listOf(models)}` : [];
  });
  const bounds = [
    scope.with.length > 0 && `through ${listOf(scope.with)}`,
    scope.without.length > 0 && `without ${listOf(scope.without)}`,
    scope.hide.length > 0 && `with no ${listOf(scope.hide)} edges`,
    scope.min && `of at least ${scope.min} steps`,
    scope.max && `of at most ${scope.max} steps`,
  ].filter(Boolean);
  const rows: Scope['plan'] = [
    [
      'Scenarios',
      `${each}${given ? '' : ` in ${counted(cycles, 'cycle')}, from seed ${seed}`}${repeats > 1 ? `, each run ${repeats} times` : ''}`,
    ],
    ['Strategy', given || (strategy === 'evolve' && cycles === 1) ? '' : STRATEGIES[strategy]],
    ['Harms', harms.length > 0 ? `Only ${listOf(harms.map((harm) => `${harm} ${HARMS[harm].name}`))}` : ''],
    ['Factors', factors.length > 0 ? `Only ${listOf(factors.map((id) => `${id} ${FACTOR_NAMES[id]}`))}` : ''],
    ['Paths', bounds.length > 0 ? `Only those ${bounds.join(', ')}` : ''],
    ['Other models', helpers.join('; ')],
    ['Stated change', change ?? ''],
  ];
  return rows.filter(([, value]) => value);
}

export function scopeOf(subject: Subject, graph: Graph, finished: number): Scope {
  const { id, campaign, files, version, createdAt } = subject;
  const { settings } = campaign ?? {};
  const tools = groupBy(graph.tools.values(), ({ service }) => service);
  const origin = files ? `Imported from ${namesOf(files)}` : 'Recorded elsewhere, and judged here';
  return {
    campaign: id,
    kind: kindOf(subject),
    name: nameOf(subject),
    status: campaign?.status ?? 'done',
    startedAt: createdAt,
    plannedRuns: settings ? runsIn(settings) : finished,
    catalogue: { id: version.catalogue, name: version.name, version: version.number, tools: graph.tools.size },
    services: [...graph.services.values()].map(({ name, file, lines }) => ({
      name,
      file,
      lines,
      tools: tools.get(name)?.length ?? 0,
    })),
    plan: settings ? planOf(settings) : [['Runs', origin]],
    seed: settings?.given ? undefined : settings?.seed,
    policy: settings?.guard && { ...rulesOf(settings.guard), reviewer: settings.guard.reviewer },
  };
}
