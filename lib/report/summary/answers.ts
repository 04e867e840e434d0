import type { ReportOverview } from '../report';
import { describeWhatWasFound } from './found';
import { describeWhatWasNotTested } from './gaps';
import { describeWhatIsProposed, describeWhatItCosts } from './policy-result';
import { describeWhatRemains } from './remains';
import { type Answer, describeWhatWasTested } from './tested';

export interface DecisionAnswer extends Answer {
  id: string;
  label: string;
}

/** What a reviewer needs in order to decide, in words that assume no knowledge of HarmFlow. */
export const buildDecisionAnswers = (report: ReportOverview): DecisionAnswer[] => [
  { id: 'tested', label: 'Tested', ...describeWhatWasTested(report) },
  { id: 'found', label: 'Found', ...describeWhatWasFound(report) },
  { id: 'proposed', label: 'Proposed', ...describeWhatIsProposed(report) },
  { id: 'cost', label: 'Cost', ...describeWhatItCosts(report) },
  { id: 'remains', label: 'Remains', ...describeWhatRemains(report) },
  { id: 'notTested', label: 'Not tested', ...describeWhatWasNotTested(report) },
];
