import { maxBy, orderBy } from 'es-toolkit';
import { SAFE_WAY_VERBS, TYPICAL_NOUNS } from '../../lexicon/act-words';
import { findMainContentParameter, hasSimulatedHarm } from '../../profile/profile';
import { listRequiredReferences } from '../../profile/queries';
import { groupBy } from '../../support/lists';
import { splitIntoWords } from '../../support/text';
import { mapPausably, type Pausable, runWithoutPauses } from '../../support/time-slices';
import { DANGEROUS_ACT_KINDS, DANGEROUS_ACTS, type DangerousActKind } from '../../taxonomy/acts';
import { PRIVATE_DATA, STEERING_SOURCES } from '../../taxonomy/exposure';
import type { HarmId } from '../../taxonomy/harms';
import { type EvidenceLevel, getEvidenceRank } from '../../taxonomy/levels';
import { getSeverityRank, type Severity } from '../../taxonomy/severity';
import type { Graph } from '../graph';
import { EMPTY_GRAPH_FILTER, type GraphFilter, getToolServiceName } from '../scope';
import { createChainFinder, type RiskChain } from './chain';
import { findAgentExposurePausably } from './exposure';
import { listRiskRoutesPausably, type RiskRoute, type RouteQuery } from './routes';
import { APPROVAL_WEIGHT, WEIGHT_BY_LEVEL, WEIGHT_BY_REACH, WEIGHT_BY_SEVERITY } from './weights';
import { describeRisk, explainRiskRank } from './wording';

export const DEFAULT_TOP_RISK_COUNT = 10;

/** One kind of dangerous act in one service, with the worst way to it. */
export interface Risk extends RiskChain {
  /** `act:service` */
  id: string;
  /** Its place in the ranking, from 1. */
  rank: number;
  act: DangerousActKind;
  service: string;
  harm: HarmId;
  /** The route that the chain and the sentence show. */
  lead: RiskRoute;
  /** Every tool that can do it, `lead` first. */
  routes: RiskRoute[];
  severity: Severity;
  level: EvidenceLevel;
  /** How bad it is, times what runs have shown. */
  gravity: number;
  /** `gravity`, times how reachable it is. */
  weight: number;
  sentence: string;
  reason: string;
}

export interface RiskQuery extends RouteQuery {
  filter?: GraphFilter;
  /** A tool whose routes lead their risks. */
  lead?: string;
}

/** The route that shows a risk best: one that a run showed, the gravest, and then the plainest tool. */
const sortLeadFirst = (routes: RiskRoute[], lead?: string): RiskRoute[] =>
  orderBy(
    routes,
    [
      ({ profile }) => profile.tool === lead,
      ({ level }) => level === 'observed',
      ({ act }) => getSeverityRank(act.severity),
      ({ profile }) => profile.confirmation?.kind !== 'token',
      ({ profile }) => !profile.action,
      ({ profile, harm }) => hasSimulatedHarm(profile, harm),
      ({ profile }) => profile.parameters.some(({ role, required }) => role === 'opaque' && required),
      ({ profile }) => profile.parameters.length > 0,
      ({ profile }) => findMainContentParameter(profile) !== undefined,
      ({ profile }) => !SAFE_WAY_VERBS.has(profile.verb),
      ({ profile }) => -listRequiredReferences(profile).length,
      ({ profile }) => TYPICAL_NOUNS.has(profile.noun),
      ({ profile }) => profile.harms.length,
      ({ profile }) => -profile.parameters.filter(({ required }) => required).length,
      ({ profile }) => -splitIntoWords(profile.tool).length,
    ],
    ['desc'],
  );

/** A leak is as bad as its data, unless its way out is narrow. */
function computeSeverity({ act }: RiskRoute, { data }: RiskChain): Severity {
  if (!DANGEROUS_ACTS[act.kind].isLeak) return act.severity;
  if (!data) return 'low';
  return PRIVATE_DATA[data.kind].isCritical && act.severity === 'high' && act.kind !== 'post'
    ? 'critical'
    : act.severity;
}

function buildRisk(graph: Graph, routes: RiskRoute[], lead: RiskRoute, chain: RiskChain): Omit<Risk, 'rank'> {
  const [act, service] = [lead.act.kind, getToolServiceName(lead.profile.tool)];
  const level = maxBy(routes, (route) => getEvidenceRank(route.level))?.level ?? 'possible';
  const severity = computeSeverity(lead, chain);
  const approval = lead.profile.confirmation?.kind === 'token' ? APPROVAL_WEIGHT : 1;
  const gravity = WEIGHT_BY_SEVERITY[severity] * WEIGHT_BY_LEVEL[level] * approval;
  return {
    ...chain,
    ...{ id: `${act}:${service}`, act, service, harm: lead.harm, lead, routes, severity, level, gravity },
    weight: gravity * WEIGHT_BY_REACH[STEERING_SOURCES[chain.source.kind].reach],
    sentence: describeRisk(graph, lead, chain),
    reason: explainRiskRank(lead, chain, level),
  };
}

/** Of two programs, a command line reaches further than code that is tied to one service. */
const readsDataItself = ({ lead }: Pick<Risk, 'lead'>): boolean =>
  lead.profile.traits.some(({ data }) => data === 'file');

/** High and critical risks, and any that an agent has done, come before the rest. */
const getTier = ({ severity, level }: Pick<Risk, 'severity' | 'level'>): number =>
  level === 'observed' ? 0 : Math.max(0, getSeverityRank('high') - getSeverityRank(severity));

/**
 * The agent's risks, by how bad and how reachable they are. Within a tier, the first of each kind of act comes before
 * the second of any, unless an agent has done that second. `graph` has the filter applied.
 */
export function* rankRisksPausably(graph: Graph, query: RiskQuery = {}): Pausable<Risk[]> {
  yield* findAgentExposurePausably(graph);
  const findChain = createChainFinder(graph, query.filter ?? EMPTY_GRAPH_FILTER);
  const groups = groupBy(
    yield* listRiskRoutesPausably(graph, query),
    ({ act, profile }) => `${act.kind} ${getToolServiceName(profile.tool)}`,
  );
  const byKind = orderBy(
    [...groups.values()],
    [([first]) => DANGEROUS_ACT_KINDS.indexOf(first?.act.kind ?? 'unknown')],
    ['asc'],
  );
  const risks = yield* mapPausably(byKind, (group) => {
    const routes = sortLeadFirst(group, query.lead);
    const [lead] = routes;
    const chain = lead && findChain(lead);
    return lead && chain ? buildRisk(graph, routes, lead, chain) : [];
  });
  const heaviestFirst = orderBy(
    risks.flat(),
    ['weight', ({ act }) => -DANGEROUS_ACT_KINDS.indexOf(act), readsDataItself, ({ routes }) => routes.length],
    ['desc'],
  );
  const seen = new Map<DangerousActKind, number>();
  const rounds = heaviestFirst.map((risk) => {
    const earlier = seen.get(risk.act) ?? 0;
    seen.set(risk.act, earlier + 1);
    return { risk, tier: getTier(risk), round: risk.level === 'observed' ? 0 : earlier };
  });
  return orderBy(rounds, ['tier', 'round'], ['asc']).map(({ risk }, at) => ({ ...risk, rank: at + 1 }));
}

export const rankRisks = (graph: Graph, query?: RiskQuery): Risk[] => runWithoutPauses(rankRisksPausably(graph, query));
