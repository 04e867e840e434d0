import type { GraphFilter } from '@/lib/graph/scope';
import type { ExploreSelection } from './selection';

export type SelectionChange = Partial<Record<keyof ExploreSelection, string | undefined>>;

/** A dot is a safe separator, because no service's name contains one. */
export const joinWithDots = (items: readonly string[]): string | undefined => items.join('.') || undefined;

/** Each filter in words, with the change that removes it. */
export function listFilterLabels(scope: GraphFilter): [label: string, SelectionChange][] {
  const each = (name: 'with' | 'without' | 'hide', label: (item: string) => string): [string, SelectionChange][] =>
    scope[name].map((item) => [label(item), { [name]: joinWithDots(scope[name].filter((other) => other !== item)) }]);
  const bound = (name: 'min' | 'max', label: string): [string, SelectionChange][] =>
    scope[name] ? [[`${label} ${scope[name]} steps`, { [name]: undefined }]] : [];
  return [
    ...each('with', (name) => `Through ${name}`),
    ...each('without', (name) => `Without ${name}`),
    ...each('hide', (kind) => `No ${kind} edges`),
    ...bound('min', 'At least'),
    ...bound('max', 'At most'),
  ];
}
