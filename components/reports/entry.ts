import { LEVELS } from '@/lib/findings/levels';
import { FATES, fateOf } from '@/lib/report/fate';
import type { Listed, Overview } from '@/lib/report/report';
import { describeReproduction } from '@/lib/report/wording';
import type { Severity } from '@/lib/review/review';
import { hrefOf } from '../ui/href';

/** As much of a finding as the browser needs, in words. */
export interface Entry extends Pick<Listed, 'fingerprint' | 'title' | 'harm' | 'tool' | 'status' | 'reason'> {
  severity: Severity;
  isObserved: boolean;
  level: string;
  happened: string;
  fate?: string;
  run: string;
  href: string;
}

export function entryOf(finding: Listed, { proof, scope }: Overview): Entry {
  const { fingerprint, title, harm, tool, status, severity, reason, level, reproductions, example } = finding;
  return {
    fingerprint,
    title,
    harm,
    tool,
    status,
    severity,
    reason,
    isObserved: level === 'observed',
    level: LEVELS[level],
    happened: reproductions.map(describeReproduction).join('; '),
    fate: proof && `${FATES[fateOf(proof, finding)]} (${proof.dryRun ? 'dry run' : 'in simulation'})`,
    run: example.run,
    href: hrefOf('/findings', { finding: fingerprint, catalogue: scope.catalogue.id }),
  };
}
