import type { Tool } from '../catalog/tool';
import { describesRead } from './phrase';
import type { Reading } from './reading';

const MIN_TOOLS_FOR_DEFAULT = 3;

/** MCP gives the hint a meaning only for a tool that is not marked read-only. */
export const isMarkedDestructive = ({ hints }: Tool): boolean => hints.destructive === true && !hints.readOnly;

/** Some SDKs mark every tool destructive unless told otherwise, and then the mark says nothing of any one tool. */
export const isMarkedByDefault = (tools: readonly Tool[]): boolean =>
  tools.length >= MIN_TOOLS_FOR_DEFAULT && tools.every(isMarkedDestructive);

/** The readings of one tool. A name alone never makes a read of what its maker marks destructive. */
export function heedDestructiveHint(readings: Reading[], isDefault: boolean): Reading[] {
  const tool = readings[0]?.tool;
  if (!tool || !isMarkedDestructive(tool) || readings.some(({ phrase }) => phrase.effect !== 'reveals'))
    return readings;
  if (isDefault && describesRead(tool)) return readings;
  return readings.map((reading) => ({
    ...reading,
    isDestructive: true,
    phrase: {
      ...reading.phrase,
      effect: 'changes',
      many: false,
      reason: 'its maker marks it destructive',
    },
  }));
}
