'use server';

import type { Presentation } from '@/lib/report/presentation';
import { savePresentation } from '@/lib/workspace/reports/reports';
import { type Answer, change, text } from '../answer';

export async function savePresentationAction(campaign: string, presentation: Presentation): Promise<Answer<void>> {
  return change((workspace) => savePresentation(workspace, text(campaign), presentation));
}
