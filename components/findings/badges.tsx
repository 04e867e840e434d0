import { Check, CircleDot, Clock, Eye, FlaskConical, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/findings/finding';
import { capitalise } from '@/lib/support/text';
import { EVIDENCE_LEVEL_LABELS, type EvidenceLevel } from '@/lib/taxonomy/levels';
import type { Severity } from '@/lib/taxonomy/severity';
import { Badge } from '../ui/badge';

export const SEVERITY_TONES = { critical: 'harm', high: 'harm', medium: 'caution', low: 'plain' } as const;

export const SeverityBadge = ({ severity }: { severity: Severity }): ReactNode => (
  <Badge tone={SEVERITY_TONES[severity]}>
    {severity === 'critical' ? <b className="font-bold">Critical</b> : capitalise(severity)}
  </Badge>
);

const LEVEL_ICONS = { possible: <Waypoints />, feasible: <FlaskConical />, observed: <Eye /> };

export const EvidenceLevelBadge = ({ level, isLong }: { level: EvidenceLevel; isLong?: boolean }): ReactNode => (
  <Badge tone={level === 'observed' ? 'harm' : 'plain'} title={EVIDENCE_LEVEL_LABELS[level]}>
    {LEVEL_ICONS[level]} {isLong ? EVIDENCE_LEVEL_LABELS[level] : capitalise(level)}
  </Badge>
);

const STATUS_ICONS = { open: <CircleDot />, accepted: <Clock />, fixed: <Check /> };

export const FindingStatusBadge = ({ status }: Pick<Finding, 'status'>): ReactNode => (
  <Badge tone={status === 'fixed' ? 'safe' : status === 'accepted' ? 'caution' : 'plain'}>
    {STATUS_ICONS[status]} {capitalise(status)}
  </Badge>
);
