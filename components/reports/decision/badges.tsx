import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  getDecisionTone,
  listDecisionFlags,
  REPORT_VERDICT_LABELS,
  type ReportDecision,
} from '@/lib/report/decision/decision';
import { Badge } from '../../ui/badge';

export const ReportDecisionBadges = ({ decision }: { decision: ReportDecision }): ReactNode => (
  <span className="inline-flex flex-wrap gap-1">
    <Badge tone={getDecisionTone(decision)}>{REPORT_VERDICT_LABELS[decision.verdict]}</Badge>
    {listDecisionFlags(decision).map((flag) => (
      <Badge key={flag} tone="caution">
        <Clock /> {flag}
      </Badge>
    ))}
  </span>
);
