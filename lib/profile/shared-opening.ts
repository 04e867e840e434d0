import type { Tool } from '../catalog/tool';

const MIN_TOOLS = 3;
const MAX_LENGTH = 1000;

/** The whole sentences that start every description in a service, and so say nothing of what any one tool does. */
export function findSharedDescriptionOpening(tools: readonly Tool[]): string {
  if (tools.length < MIN_TOOLS) return '';
  const first = tools[0]?.description.slice(0, MAX_LENGTH) ?? '';
  let length = first.length;
  for (const { description } of tools) {
    let same = 0;
    while (same < length && description[same] === first[same]) same++;
    length = same;
  }
  const end = [...first.slice(0, length).matchAll(/[.:\]]\s+/g)].at(-1);
  return end ? first.slice(0, end.index + end[0].length) : '';
}
