import type { DescriptionFlag } from '../profile/description-flags';
import { printToStderr } from './io';

export const formatDescriptionFlag = ({ tool, where, sentence, reason }: DescriptionFlag): string =>
  `${tool} (${where}): “${sentence}” ${reason}`;

export function warnOfDescriptionFlags(flags: readonly DescriptionFlag[]): void {
  for (const flag of flags) printToStderr(`Flagged ${formatDescriptionFlag(flag)}`);
}
