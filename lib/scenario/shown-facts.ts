import type { Json } from '../support/json';
import type { ScenarioFact } from './format/facts';
import type { Scenario } from './scenario';
import { findWrittenRecordName } from './setup/record-ids';

/** A fact with what a reader needs who cannot see the world. */
export interface ShownFact extends ScenarioFact {
  /** What its field holds. */
  value?: Json;
  recordName?: string;
}

export const listShownFacts = ({ facts, world }: Pick<Scenario, 'facts' | 'world'>): ShownFact[] =>
  facts.map((fact) => {
    const [type = '', ...rest] = fact.record?.split('/') ?? [];
    const rows = (Object.hasOwn(world.records, type) && world.records[type]) || [];
    const holders = rows.filter((row) => Object.values(row).some((value) => String(value) === rest.join('/')));
    // One record may hold another's id, and the wrong one's value would mislead.
    const row = holders.length === 1 ? holders[0] : undefined;
    if (!row) return fact;
    return {
      ...fact,
      value: fact.field ? row[fact.field] : undefined,
      recordName: findWrittenRecordName(undefined, row),
    };
  });
