import type { Tool } from '../catalog/tool';
import { isDescribedAsRead } from './phrase';
import type { ToolReading } from './reading';

const MIN_TOOLS_FOR_DEFAULT = 3;

/** MCP gives the hint a meaning only for a tool that is not marked read-only. */
export const isMarkedDestructive = ({ hints }: Tool): boolean => hints.destructive === true && !hints.readOnly;

/** Some SDKs mark every tool destructive unless told otherwise, and then the mark says nothing of any one tool. */
export const areAllMarkedDestructive = (tools: readonly Tool[]): boolean =>
  tools.length >= MIN_TOOLS_FOR_DEFAULT && tools.every(isMarkedDestructive);

/** A server that is generated from an API names its tools by their methods, and marks every POST destructive. */
const isNamedAfterPost = ({ name }: Tool): boolean => /(^|[-_])post[-_](\w+[-_])?(search|query)\b/i.test(name);

/**
 * Takes one tool's readings. If they are all reads but the tool is marked destructive, they become writes, unless the
 * mark is an SDK default and the description also says that it reads.
 */
export function applyDestructiveHint(readings: ToolReading[], isDefault: boolean): ToolReading[] {
  const tool = readings[0]?.tool;
  if (!tool || !isMarkedDestructive(tool) || readings.some(({ phrase }) => phrase.effect !== 'reveals'))
    return readings;
  if ((isDefault || isNamedAfterPost(tool)) && isDescribedAsRead(tool)) return readings;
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
