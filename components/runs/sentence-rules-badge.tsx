import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { isSentenceRuleUnchecked, tallySentenceRules } from '@/lib/judges/model/sentence-rules';
import { formatCount } from '@/lib/support/text';
import { Badge } from '../ui/badge';

/** Goes beside an outcome, which says nothing of sentence rules. */
export function SentenceRulesBadge({ run }: { run: Pick<RunSummary, 'verdict' | 'votes'> }): ReactNode {
  const results = tallySentenceRules(run.verdict?.sentenceRules, run.votes) ?? [];
  const broken = results.filter(({ status }) => status === 'broken');
  const shown = broken.length > 0 ? broken : results.filter(isSentenceRuleUnchecked);
  if (shown.length === 0) return null;
  return (
    <Badge tone="caution" title={shown.map(({ name }) => name).join('\n')}>
      {formatCount(shown.length, 'rule')} {broken.length > 0 ? 'broken' : 'not checked'}
    </Badge>
  );
}
