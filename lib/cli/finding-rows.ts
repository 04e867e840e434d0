import type { Finding } from '../findings/finding';
import { table } from './io';

export const findingRows = (findings: Finding[]): string[] =>
  table(
    findings.map((each) => [
      each.fingerprint,
      each.severity,
      each.level,
      each.status,
      each.harm,
      `${each.title} (${each.tool})`,
    ]),
  );
