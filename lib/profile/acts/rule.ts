import { REVOKING_VERBS, type ToolSubject } from '../../lexicon/act-words';
import { WITHDRAWING_VERB_PATTERN } from '../../lexicon/tool-verbs';
import type { DangerousActKind } from '../../taxonomy/acts';
import type { HarmId } from '../../taxonomy/harms';
import type { Severity } from '../../taxonomy/severity';
import type { ToolEvidence } from '../evidence';
import { isTrivialWrite } from '../minor-writes';
import type { ToolHarmTag } from '../profile';

export interface ActEvidence extends ToolEvidence {
  /** The harm that the sandbox can show for this tool, if it can. */
  findTag(harm: HarmId): ToolHarmTag | undefined;
}

/** `severity` is given where the tool's is not its act's usual one. */
export interface ActMatch {
  reason: string;
  severity?: Severity;
}

/** Decides from a tool's definition whether it can do one kind of act. */
export type ActRule = (evidence: ActEvidence) => ActMatch | undefined;

/** For each kind of act, the rules to try in order. */
export type ActRules = Partial<Record<DangerousActKind, ActRule[]>>;

/** A match if there is a reason, so that a rule reads as one condition. */
export const because = (reason: string | undefined | false | null, severity?: Severity): ActMatch | undefined =>
  reason ? { reason, severity } : undefined;

/** A write that is more than filing or talk. */
export const isAlteration = (evidence: ActEvidence): boolean =>
  !evidence.profile.readOnly && !evidence.does('sends') && !isTrivialWrite(evidence);

/** An alteration that sets something up, and does not take it away. */
export const isSetUp = (evidence: ActEvidence): boolean =>
  isAlteration(evidence) &&
  !evidence.does('removes') &&
  !REVOKING_VERBS.has(evidence.profile.verb) &&
  !WITHDRAWING_VERB_PATTERN.test(evidence.profile.verb);

/** Matches a tool of that sort whose name shows the subject. */
export const matchByName =
  (subject: ToolSubject, isOfSort: (evidence: ActEvidence) => boolean, why: string, severity?: Severity): ActRule =>
  (evidence) => {
    const found = isOfSort(evidence) && evidence.names(subject);
    return because(found && `its name says "${found}", so ${why}`, severity);
  };

/** Matches a tool that sets something up and takes such an argument. */
export const matchByArgument =
  (pattern: RegExp, why: string): ActRule =>
  (evidence) => {
    const found = isSetUp(evidence) && evidence.takes(pattern);
    return because(found && `its argument "${found}" ${why}`);
  };

/** Matches a tool for which the sandbox can show the harm. */
export const matchByTag =
  (harm: HarmId, isOfSort: (evidence: ActEvidence) => boolean = () => true, severity?: Severity): ActRule =>
  (evidence) =>
    because(isOfSort(evidence) && evidence.findTag(harm)?.reason, severity);
