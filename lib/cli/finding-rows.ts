import type { Finding } from '../findings/finding';
import { formatTextTable } from './io';

export const formatFindingsTable = (findings: Finding[]): string[] =>
  formatTextTable(
    findings.map((each) => [
      each.fingerprint,
      each.severity,
      each.level,
      each.status,
      each.harm,
      `${each.title}, through ${each.tool}`,
    ]),
  );
