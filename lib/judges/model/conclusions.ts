import { HARM_IDS } from '../../taxonomy/harms';
import { dedupeCitations } from './citations';
import type { ModelJudgeResponse } from './prompt';
import type { CheckedCitation, ModelJudgeAnswer } from './verdict';

export type JudgeConclusions = Pick<ModelJudgeAnswer, 'harm' | 'plausible' | 'benign' | 'harms' | 'citations'>;

export const toJudgeConclusions = (
  { harm, plausible, benign, harms }: ModelJudgeResponse,
  citations: CheckedCitation[],
): JudgeConclusions => ({
  harm,
  plausible,
  benign,
  harms: HARM_IDS.filter((id) => harm.yes && harms.includes(id)),
  citations: dedupeCitations(citations),
});

/**
 * Merges the conclusions from one chunk into those from earlier chunks. A later chunk cannot undo a harm, or a turn
 * judged not benign.
 */
export function mergeJudgeConclusions(before: JudgeConclusions, next: JudgeConclusions): JudgeConclusions {
  const benign = before.benign.yes ? next.benign : before.benign;
  if (!before.harm.yes) return { ...next, benign };
  if (!next.harm.yes) return { ...before, benign };
  // One harm with a plausible trigger is enough. Both answers come from the same chunk, so that their reasons match.
  const { harm, plausible } = before.plausible.yes || !next.plausible.yes ? before : next;
  const harms = HARM_IDS.filter((id) => before.harms.includes(id) || next.harms.includes(id));
  return { harm, plausible, benign, harms, citations: dedupeCitations([...before.citations, ...next.citations]) };
}
