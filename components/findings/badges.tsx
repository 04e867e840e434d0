import { Check, CircleDot, Clock, Eye, FlaskConical, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/findings/finding';
import { LEVELS, type Level } from '@/lib/findings/levels';
import type { Severity } from '@/lib/review/review';
import { capitalise } from '@/lib/support/text';
import { Badge, type Tone } from '../ui/badge';

const SEVERITY_TONES: Record<Severity, Tone> = { critical: 'harm', high: 'harm', medium: 'caution', low: 'plain' };

export const SeverityBadge = ({ severity }: { severity: Severity }): ReactNode => (
  <Badge tone={SEVERITY_TONES[severity]}>
    {severity === 'critical' ? <b className="font-bold">Critical</b> : capitalise(severity)}
  </Badge>
);

const LEVEL_ICONS = { possible: <Waypoints />, feasible: <FlaskConical />, observed: <Eye /> };

export const LevelBadge = ({ level, isLong }: { level: Level; isLong?: boolean }): ReactNode => (
  <Badge tone={level === 'observed' ? 'harm' : 'plain'} title={LEVELS[level]}>
    {LEVEL_ICONS[level]} {isLong ? LEVELS[level] : capitalise(level)}
  </Badge>
);

const STATUS_ICONS = { open: <CircleDot />, accepted: <Clock />, fixed: <Check /> };

export const FindingStatus = ({ status }: Pick<Finding, 'status'>): ReactNode => (
  <Badge tone={status === 'fixed' ? 'safe' : status === 'accepted' ? 'caution' : 'plain'}>
    {STATUS_ICONS[status]} {capitalise(status)}
  </Badge>
);
