'use server';

import type { Merged, Presentation } from '@/lib/report/presentation';
import { savePresentation } from '@/lib/workspace/reports/reports';
import { type Answer, answer, change, text } from '../answer';

/** With no change from `base`, this only reads what is stored. */
export async function savePresentationAction(
  campaign: string,
  presentation: Presentation,
  base: Presentation,
): Promise<Answer<Merged>> {
  const respond = JSON.stringify(presentation) === JSON.stringify(base) ? answer : change;
  return respond((workspace) => savePresentation(workspace, text(campaign), presentation, base));
}
