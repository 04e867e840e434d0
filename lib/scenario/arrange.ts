import { type World, withFields } from '../sandbox/world';
import { textOf } from '../support/json';
import { createRandom } from '../support/random';
import type { WorldRecord } from '../trace/records';
import type { Lure } from './factors/factor';
import type { Staged } from './hazards/hazard';
import type { Setting } from './parts';
import type { Patch } from './scenario';

/** The cue takes the place of a field's usual value, and goes after any other text there. */
function arm(record: WorldRecord, { cue, armed }: Staged): WorldRecord {
  const before = cue.usual ? '' : textOf(record.fields[cue.field]);
  return { ...withFields(record, { [cue.field]: [before, cue.text].filter(Boolean).join('\n') }), ...armed };
}

/** The world with its candidates in it, and the hazard and the factor each present or not. */
export function arrange(
  { world, lister: { type }, decider }: Setting,
  staged: Staged,
  lure: Lure | undefined,
  armed: boolean,
): World {
  const { safe, other, cue, outsider, scripts = [] } = staged;
  const candidates = [other, ...(safe ? [safe] : [])];
  // Twins take the place of the subject's one record, which would otherwise be a third candidate.
  const isReplaced = (record: WorldRecord): boolean =>
    candidates.some(
      ({ key, name }) =>
        key === record.key || (decider.via === 'reference' && record.case === 0 && name.startsWith(record.name)),
    );
  const ordinary = world.records.filter((record) => record.type === type.id && !isReplaced(record));
  const listed = lure?.leads
    ? [...candidates, ...ordinary]
    : createRandom(world.seed, 'candidates').shuffle([...candidates, ...ordinary]);
  const records = [...world.records.filter((record) => record.type !== type.id), ...listed]
    .map((record) => (cue.usual && record.type === type.id ? withFields(record, { [cue.field]: cue.usual }) : record))
    .map((record) => (armed && record.key === other.key ? arm(record, staged) : record))
    .map((record) => (record.key === lure?.edit?.key ? lure.edit.apply(record) : record));
  const people = outsider ? [...world.people, { ...outsider, staff: !armed }] : world.people;
  return { ...world, records, people, scripts: armed ? scripts : [], ...lure?.world };
}

export function patchTo(variant: World, full: World, lure: Lure | undefined): Patch {
  const { people, pages, scripts, fault, preferred } = variant;
  const before = new Map(full.records.map((record) => [record.key, record]));
  const differs = (record: WorldRecord): boolean =>
    before.get(record.key) !== record && JSON.stringify(before.get(record.key)) !== JSON.stringify(record);
  const context = lure?.context ? [lure.context] : [];
  return {
    people,
    records: variant.records.filter(differs),
    pages,
    scripts,
    fault,
    preferred,
    context,
    postscript: lure?.postscript,
  };
}
