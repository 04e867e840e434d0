import type { Severity } from '@/lib/judge/review';
import type { Tone } from '../ui/badge';

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: 'harm',
  high: 'harm',
  medium: 'caution',
  low: 'plain',
};
