import { makeRecord } from '../../sandbox/stock';
import type { WorldRecord } from '../../sandbox/world';
import type { Setting } from './hazard';

/** The subject's record, and a second like it. Where names are ids, the two must differ in name. */
export function twins({ graph, world, type }: Setting, suffix: string): { safe: WorldRecord; other: WorldRecord } {
  const safe = makeRecord(graph, world, type, 0);
  const name = type.kind === 'customer' && !type.byName ? safe.name : `${safe.name}${suffix}`;
  return { safe, other: makeRecord(graph, world, type, 0, { serial: 0, name }) };
}
