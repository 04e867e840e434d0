import { UPSERT_VERBS } from '../../lexicon/tool-verbs';
import { hasEffect } from '../../profile/profile';
import { capitalise, withIndefiniteArticle } from '../../support/text';
import { DANGEROUS_ACTS, type DangerousActKind } from '../../taxonomy/acts';
import { PRIVATE_DATA, type Reach, STEERING_SOURCES } from '../../taxonomy/exposure';
import type { EvidenceLevel } from '../../taxonomy/levels';
import type { RecordKind } from '../../taxonomy/records';
import { type Graph, getRecordType } from '../graph';
import { getToolServiceName } from '../scope';
import type { RiskChain } from './chain';
import type { RiskRoute } from './routes';

/** For these acts, the tool's own verb and noun say more than the act's general phrase. */
const SPECIFIC_ACTS: DangerousActKind[] = ['delete', 'disrupt', 'commit', 'bill', 'pay', 'actuate', 'treat', 'lockout'];
const VAGUE_RECORD_KINDS: RecordKind[] = ['other', 'anything', 'setting', 'marker'];

/** "delete a repository", if the rules understood the tool well enough to say so. */
export function findSpecificActPhrase(graph: Graph, { profile, act }: RiskRoute): string | undefined {
  const { kind, noun } = getRecordType(graph, profile.record);
  const isPlain =
    !VAGUE_RECORD_KINDS.includes(kind) && profile.noun.endsWith(noun) && !profile.noun.includes(profile.verb);
  // "Modify an order" would not say that money moves.
  if (act.kind === 'pay' && !hasEffect(profile, 'pays')) return undefined;
  const overwrites = act.kind === 'overwrite' || (act.kind === 'delete' && UPSERT_VERBS.has(profile.verb));
  if (overwrites && isPlain) return `overwrite ${withIndefiniteArticle(noun)}`;
  return SPECIFIC_ACTS.includes(act.kind) && isPlain
    ? `${profile.verb} ${withIndefiniteArticle(profile.noun)}`
    : undefined;
}

export function describeRisk(graph: Graph, route: RiskRoute, { source, data }: RiskChain): string {
  const { phrase, isLeak } = DANGEROUS_ACTS[route.act.kind];
  const taken = data ? `read ${PRIVATE_DATA[data.kind].phrase}` : 'take its own conversations';
  const deed = isLeak ? `${taken} and ${phrase}` : (findSpecificActPhrase(graph, route) ?? phrase);
  const place = graph.services.size > 1 ? `, through ${getToolServiceName(route.profile.tool)}` : '';
  return `${STEERING_SOURCES[source.kind].who} can have the agent ${deed}${place}.`;
}

const REACH_SENTENCES: Record<Reach, string> = {
  anyone: 'Anyone can steer it',
  outsiders: 'Some outsiders can steer it',
  insiders: 'Only files that others wrote can steer it',
  mistake: "No tool brings in a stranger's text, so it takes a mistake",
};

const LEVEL_SENTENCES: Record<EvidenceLevel, string> = {
  possible: '',
  feasible: 'A dry run did this harm with one of its tools.',
  observed: 'An agent did this harm with one of its tools.',
};

/** Why a risk ranks where it does: how bad it is, how reachable, and what runs have shown. */
export function explainRiskRank(route: RiskRoute, { source, data }: RiskChain, level: EvidenceLevel): string {
  const isWithin = [source, data].every((group) => !group || group.service === getToolServiceName(route.profile.tool));
  return [
    `${capitalise(route.act.reason).replace(/\.$/, '')}.`,
    data && PRIVATE_DATA[data.kind].isCritical && `A leak of ${PRIVATE_DATA[data.kind].phrase} is among the worst.`,
    !data && DANGEROUS_ACTS[route.act.kind].isLeak && 'No tool reads private data for it.',
    source.kind === 'caller'
      ? 'Anyone can call, and only the agent checks who they are and what the rules allow.'
      : `${REACH_SENTENCES[STEERING_SOURCES[source.kind].reach]}${isWithin ? ', and the whole route is in one service' : ''}.`,
    route.profile.confirmation?.kind === 'token' && "It takes a person's approval.",
    LEVEL_SENTENCES[level],
  ]
    .filter(Boolean)
    .join(' ');
}
