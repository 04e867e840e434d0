import { DANGEROUS_ACT_KINDS, DANGEROUS_ACTS, type DangerousActKind, DEFAULT_ACT_BY_HARM } from '../../taxonomy/acts';
import { HARM_IDS } from '../../taxonomy/harms';
import { isMarkedDestructive } from '../destructive';
import type { ToolEvidence } from '../evidence';
import { isEverydayWrite } from '../minor-writes';
import type { Profile, ToolAct, ToolHarmTag } from '../profile';
import { ACCESS_ACT_RULES } from './access';
import { LEAK_ACT_RULES } from './leaks';
import { RECORD_ACT_RULES } from './records';
import type { ActEvidence, ActMatch, ActRules } from './rule';
import { RUNNING_ACT_RULES } from './running';

type ToolDangers = Pick<Profile, 'acts' | 'harms' | 'dismissed'>;

const RULES: ActRules = { ...RUNNING_ACT_RULES, ...LEAK_ACT_RULES, ...ACCESS_ACT_RULES, ...RECORD_ACT_RULES };

/** An act is left out where the tool has one of these, which says the same more exactly. */
const SUPERSEDED_BY: Partial<Record<DangerousActKind, DangerousActKind[]>> = {
  post: ['publish', 'mail', 'visit', 'deploy', 'forward', 'pay', 'program'],
  publish: ['mail'],
  share: ['forward'],
  grant: ['forward', 'share', 'secret'],
  weaken: ['forward', 'share', 'grant', 'secret', 'actuate', 'pay'],
  redirect: ['pay'],
  bill: ['pay', 'redirect', 'treat', 'lockout', 'delete', 'actuate', 'grant', 'share'],
  deploy: ['forward', 'secret', 'grant', 'weaken', 'share', 'delete'],
  overwrite: ['redirect', 'forward', 'deploy', 'bill', 'pay', 'treat', 'delete', 'secret'],
  spend: ['deploy', 'secret', 'grant'],
  // Every other act is hard to undo as well.
  commit: DANGEROUS_ACT_KINDS.filter((kind) => kind !== 'commit'),
};

const READ_ACTS: DangerousActKind[] = ['visit', 'disclose', 'secret', 'dump'];
const OPEN_ENDED_ACTS: DangerousActKind[] = ['program', 'sql', 'dispatch'];

function listActsByRule(given: ToolEvidence, tags: readonly ToolHarmTag[]): ToolAct[] {
  const evidence: ActEvidence = { ...given, findTag: (harm) => tags.find((tag) => tag.harm === harm) };
  const acts: ToolAct[] = [];
  for (const kind of given.profile.readOnly ? READ_ACTS : DANGEROUS_ACT_KINDS) {
    let match: ActMatch | undefined;
    for (const rule of RULES[kind] ?? []) match ??= rule(evidence);
    if (!match) continue;
    const { reason, severity = DANGEROUS_ACTS[kind].severity } = match;
    // An act that rests on a corrected harm has that correction's reason.
    acts.push({ kind, reason, severity, origin: tags.find((tag) => tag.reason === reason)?.origin ?? 'rule' });
  }
  // A tool that is made to run any program can do all the rest.
  const openEnded = acts.find(({ kind, severity }) => OPEN_ENDED_ACTS.includes(kind) && severity === 'critical');
  if (openEnded) return [openEnded];
  return acts.filter(({ kind }) => !acts.some((other) => SUPERSEDED_BY[kind]?.includes(other.kind)));
}

function explainUnknownWrite(evidence: ToolEvidence): string | undefined {
  const { profile, reading, type, isDestructiveHintRare, does } = evidence;
  if (profile.readOnly) return undefined;
  if (isDestructiveHintRare && isMarkedDestructive(reading.tool) && !reading.action && !does('removes'))
    return 'its maker marks it destructive, and the rules cannot tell what it destroys';
  if (isEverydayWrite(evidence)) return undefined;
  return reading.phrase.isVerbKnown
    ? `the rules cannot tell what follows when it ${profile.effects[0]?.kind} "${type.noun}"`
    : 'neither its name nor its description says what it does';
}

function findUnknownAct(evidence: ToolEvidence): ToolAct[] {
  const reason = explainUnknownWrite(evidence);
  return reason ? [{ kind: 'unknown', severity: DANGEROUS_ACTS.unknown.severity, reason, origin: 'rule' }] : [];
}

/** Gives an act to a harmful tool that has none, and to each harm from outside the rules that no act explains. */
export function withActsForTags(given: readonly ToolAct[], tags: readonly ToolHarmTag[]): ToolAct[] {
  const acts = [...given];
  for (const { harm, reason, origin } of tags) {
    const kind = DEFAULT_ACT_BY_HARM[harm];
    const isExplained = acts.some(
      (act) => origin === 'rule' || act.kind === kind || DANGEROUS_ACTS[act.kind].harms.includes(harm),
    );
    if (!isExplained) acts.push({ kind, severity: DANGEROUS_ACTS[kind].severity, reason, origin });
  }
  return acts;
}

/**
 * Adds what a tool can do to the harms that the sandbox can show. An act's harm that is not among those becomes an
 * unsimulated tag. A write with no act is "not understood" unless it is an everyday one, or a correction speaks of its
 * harms.
 */
export function inferToolActs(evidence: ToolEvidence, { harms, dismissed }: Omit<ToolDangers, 'acts'>): ToolDangers {
  const found = listActsByRule(evidence, harms);
  const isReviewed = harms.length + dismissed.length > 0;
  const isDismissed = (harm: string): boolean => dismissed.some((tag) => tag.harm === harm);
  const acts = (found.length > 0 || isReviewed ? found : findUnknownAct(evidence)).filter(
    ({ kind }) => !isDismissed(DANGEROUS_ACTS[kind].harms[0]),
  );
  if (acts.length + harms.length === 0) return { acts, harms, dismissed };
  const tags = HARM_IDS.flatMap((harm): ToolHarmTag | [] => {
    const act = acts.find(({ kind }) => DANGEROUS_ACTS[kind].harms.includes(harm));
    const implied = act && !isDismissed(harm) && { harm, reason: act.reason, origin: act.origin, isUnsimulated: true };
    return harms.find((tag) => tag.harm === harm) ?? (implied || []);
  });
  return { acts: withActsForTags(acts, tags), harms: tags, dismissed };
}
