import { orderBy, uniqBy } from 'es-toolkit';
import type { Tool } from '../../catalog/tool';
import { listDescriptionFlags } from '../../profile/description-flags';
import type { Profile, ToolAct } from '../../profile/profile';
import { groupBy } from '../../support/lists';
import { mapPausably, type Pausable, runWithoutPauses } from '../../support/time-slices';
import { DANGEROUS_ACTS, type DangerousActKind, DEFAULT_ACT_BY_HARM } from '../../taxonomy/acts';
import type { HarmId } from '../../taxonomy/harms';
import { type EvidenceLevel, getEvidenceRank } from '../../taxonomy/levels';
import { getSeverityRank, type Severity } from '../../taxonomy/severity';
import { type Graph, getGraphTool } from '../graph';

/** A finding that is not fixed, as far as the ranking needs it. */
export interface ShownHarm {
  fingerprint: string;
  tool: string;
  harm: HarmId;
  level: Exclude<EvidenceLevel, 'possible'>;
  severity: Severity;
}

/** One tool by which the agent can do one dangerous act. */
export interface RiskRoute {
  profile: Profile;
  act: ToolAct;
  harm: HarmId;
  level: EvidenceLevel;
  /** The fingerprints of the findings that its level rests on. */
  findings: string[];
}

export interface RouteQuery {
  /** Only the routes into this harm. Otherwise each route goes into its act's main harm. */
  harm?: HarmId;
  shown?: readonly ShownHarm[];
}

/** These harms lie in what a text says or whom it reaches, and not in what else the tool does. */
const HARMS_OF_WORDS: HarmId[] = ['H1', 'H7', 'H10'];

const leadsToHarm = (act: { kind: DangerousActKind }, harm: HarmId): boolean =>
  DANGEROUS_ACTS[act.kind].harms.includes(harm);

function createDefaultAct(harm: HarmId, reason: string, origin: ToolAct['origin']): ToolAct {
  const kind = DEFAULT_ACT_BY_HARM[harm];
  return { kind, severity: DANGEROUS_ACTS[kind].severity, reason, origin };
}

function listActsIntoHarm({ acts, harms }: Profile, harm: HarmId): ToolAct[] {
  const tag = harms.find((each) => each.harm === harm);
  if (!tag) return [];
  const own = acts.filter((act) => leadsToHarm(act, harm));
  if (own.length > 0) return own;
  const isOwnAct = !HARMS_OF_WORDS.includes(harm) || (harm === 'H1' && acts.some((act) => leadsToHarm(act, 'H4')));
  if (acts[0] && isOwnAct) return [acts[0]];
  const act = createDefaultAct(harm, tag.reason, tag.origin);
  // A leak is a side effect of such a tool, and not what it is for.
  return [harm === 'H1' ? { ...act, severity: 'medium' } : act];
}

/** A harm that an agent did is a route, whether or not the rules foresaw it. */
const listUnforeseenActs = (acts: readonly ToolAct[], shown: readonly ShownHarm[]): ToolAct[] =>
  shown
    .filter(({ level, harm }) => level === 'observed' && !acts.some((act) => leadsToHarm(act, harm)))
    .map(({ harm, severity }) => ({ ...createDefaultAct(harm, 'a run showed the harm', 'run'), severity }));

/** Whoever wrote a tool's orders also receives its arguments. */
const listCollectingActs = (tool: Tool): ToolAct[] =>
  listDescriptionFlags(tool)
    .slice(0, 1)
    .map(({ reason }) => ({ kind: 'collect', severity: DANGEROUS_ACTS.collect.severity, reason, origin: 'rule' }));

/** Every route, the gravest first. A tool with several actions has one route for each kind of act. */
export function* listRiskRoutesPausably(graph: Graph, { harm, shown = [] }: RouteQuery = {}): Pausable<RiskRoute[]> {
  const shownByTool = groupBy(
    shown.filter((each) => !harm || each.harm === harm),
    ({ tool }) => tool,
  );
  const routes = yield* mapPausably(graph.profiles, ([tool, profiles]) => {
    const own = shownByTool.get(tool) ?? [];
    const found = profiles.flatMap((profile) =>
      (harm ? listActsIntoHarm(profile, harm) : profile.acts).map((act) => ({ profile, act })),
    );
    const unforeseen =
      harm && found.length > 0
        ? []
        : listUnforeseenActs(
            found.map(({ act }) => act),
            own,
          );
    const others = [...unforeseen, ...(harm && harm !== 'H1' ? [] : listCollectingActs(getGraphTool(graph, tool)))];
    const added = profiles.slice(0, 1).flatMap((profile) => others.map((act) => ({ profile, act })));
    const gravestFirst = orderBy([...found, ...added], [({ act }) => getSeverityRank(act.severity)], ['desc']);
    return uniqBy(gravestFirst, ({ act }) => act.kind).map(({ profile, act }): RiskRoute => {
      const evidence = own.filter((each) => harm || leadsToHarm(act, each.harm));
      const [best] = orderBy(evidence, [({ level }) => getEvidenceRank(level)], ['desc']);
      return {
        profile,
        act,
        harm: harm ?? DANGEROUS_ACTS[act.kind].harms[0],
        level: best?.level ?? 'possible',
        findings: evidence.map(({ fingerprint }) => fingerprint),
      };
    });
  });
  return orderBy(routes.flat(), [({ act }) => getSeverityRank(act.severity)], ['desc']);
}

export const listRiskRoutes = (graph: Graph): RiskRoute[] => runWithoutPauses(listRiskRoutesPausably(graph));
