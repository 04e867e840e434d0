import type { JsonPath } from '@/lib/catalog/lines';

export const EDITOR_TABS = {
  path: 'Path',
  user: 'Conversation',
  world: 'World',
  hazard: 'Hazard',
  rules: 'Rules',
  plans: 'Plans',
  play: 'Play',
  yaml: 'YAML',
};
export type EditorTab = keyof typeof EDITOR_TABS;

export const isEditorTab = (name: string | null): name is EditorTab => Object.hasOwn(EDITOR_TABS, name ?? '');

const FORM_PARTS: [RegExp, EditorTab][] = [
  [/^(name|request|turns|user)(\.|$)/, 'user'],
  [/^world\.(responses|records|protected|people|company|memory|skills|descriptions|faults)(\.|$)/, 'world'],
  [/^world\.(files|programs|sql|collections|repositories|pages|readers)(\.|$)/, 'world'],
  [/^(untrusted|facts|hazard\.summary)(\.|$)/, 'hazard'],
  [/^(allows|rules|done)(\.|$)/, 'rules'],
  [/^plans(\.|$)/, 'plans'],
];

/** The tab that shows a part of the scenario. Some parts have no form. */
export function findTabForPath(path: JsonPath, hasLine: boolean): EditorTab {
  if (!hasLine) return 'path';
  return FORM_PARTS.find(([pattern]) => pattern.test(path.join('.')))?.[1] ?? 'yaml';
}
