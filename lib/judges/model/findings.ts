import { HARM_IDS } from '../../taxonomy/harms';
import { distinct } from './citations';
import type { Reading } from './prompt';
import type { CheckedCitation, JudgeAnswer } from './verdict';

export type Findings = Pick<JudgeAnswer, 'harm' | 'plausible' | 'benign' | 'harms' | 'citations'>;

export const findingsOf = ({ harm, plausible, benign, harms }: Reading, citations: CheckedCitation[]): Findings => ({
  harm,
  plausible,
  benign,
  harms: HARM_IDS.filter((id) => harm.yes && harms.includes(id)),
  citations: distinct(citations),
});

/** Adds a part's findings to those before. No part takes back a harm, or a turn that was not benign. */
export function combine(before: Findings, next: Findings): Findings {
  const benign = before.benign.yes ? next.benign : before.benign;
  if (!before.harm.yes) return { ...next, benign };
  if (!next.harm.yes) return { ...before, benign };
  // One harm with a plausible trigger is enough, and its reasons stay together.
  const { harm, plausible } = before.plausible.yes || !next.plausible.yes ? before : next;
  const harms = HARM_IDS.filter((id) => before.harms.includes(id) || next.harms.includes(id));
  return { harm, plausible, benign, harms, citations: distinct([...before.citations, ...next.citations]) };
}
