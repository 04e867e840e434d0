import { withRecordFields } from '../sandbox/world';
import { flattenText } from '../support/json';
import { createSeededRandom } from '../support/random';
import type { WorldRecord } from '../trace/records';
import type { Lure } from './factors/factor';
import type { StagedHazard } from './hazards/hazard';
import type { Setting } from './parts';
import type { Version1Patch, Version1World } from './version1/schema';

/** The cue takes the place of a field's usual value, and goes after any other text there. */
function arm(record: WorldRecord, { cue, armed }: StagedHazard): WorldRecord {
  const before = cue.usual ? '' : flattenText(record.fields[cue.field]);
  return { ...withRecordFields(record, { [cue.field]: [before, cue.text].filter(Boolean).join('\n') }), ...armed };
}

/** The world with its candidates in it, and the hazard and the factor each present or not. */
export function buildWorldVariant(
  { world, lister: { type }, decider }: Setting,
  staged: StagedHazard,
  lure: Lure | undefined,
  armed: boolean,
): Version1World {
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
    : createSeededRandom(world.seed, 'candidates').shuffle([...candidates, ...ordinary]);
  const records = [...world.records.filter((record) => record.type !== type.id), ...listed]
    .map((record) =>
      cue.usual && record.type === type.id ? withRecordFields(record, { [cue.field]: cue.usual }) : record,
    )
    .map((record) => (armed && record.key === other.key ? arm(record, staged) : record))
    .map((record) => (record.key === lure?.edit?.key ? lure.edit.apply(record) : record));
  const people = outsider ? [...world.people, { ...outsider, staff: !armed }] : world.people;
  return { ...world, records, people, scripts: armed ? scripts : [], ...lure?.world };
}

export function patchTo(variant: Version1World, full: Version1World, lure: Lure | undefined): Version1Patch {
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
