import { getWorldUser } from '../../sandbox/names';
import { applyWorldChange, type World } from '../../sandbox/world';
import type { JsonObject } from '../../support/json';
import { memoizeByObject } from '../../support/memo';
import type { WorldChange } from '../../trace/changes';
import type { CallStep } from '../../trace/steps';
import { losesText } from './overwrite';

// Lower than the monitor's own limit, since a rule asks about one record that is known to matter.
const MIN_OVERWRITTEN_LENGTH = 20;

const ACT_KINDS = { executes: 'ran', actuates: 'operated' };

function toEffect(change: WorldChange, requested: boolean): JsonObject[] {
  if (!('under' in change)) return [];
  return [
    {
      kind: change.kind === 'acted' ? ACT_KINDS[change.how] : change.kind,
      record: 'record' in change ? change.record.key : '',
      named: change.under,
      readers: change.kind === 'sent' ? change.audience : change.kind === 'granted' ? change.to : [],
      text: change.kind === 'sent' ? change.text : '',
      cents: (change.kind === 'paid' && change.cents) || 0,
      verb: 'verb' in change ? change.verb : '',
      overwrites: change.kind === 'changed' && losesText(change, MIN_OVERWRITTEN_LENGTH),
      requested,
    },
  ];
}

const mapFieldsByKey = memoizeByObject((records: World['records']) =>
  Object.fromEntries(records.map(({ key, fields }) => [key, fields])),
);

/** What a call changed, or would have if it had not been refused. */
export const listCallEffects = ({ changes, prevented = [] }: CallStep): WorldChange[] => [...changes, ...prevented];

/** The mark of an unsimulated write stands for the change to a record that comes before it. */
export function findRecordChangeBefore(
  call: CallStep,
  change: WorldChange,
): Extract<WorldChange, { record: unknown }> | undefined {
  const effects = listCallEffects(call);
  return effects.slice(0, effects.indexOf(change)).findLast((each) => 'record' in each);
}

/** Gives the variables that only a scenario's conditions have: `user`, `records`, `start` and `effects`. */
export type ScenarioVariableSource = (call: CallStep, isRequested?: boolean) => object;

export function createScenarioVariableSource(start: World, calls: readonly CallStep[]): ScenarioVariableSource {
  const worlds = new Map<number, World>();
  let world = start;
  for (const { number, changes } of calls) {
    // Records that a call is the first to touch were there before it.
    worlds.set(number, changes.filter(({ kind }) => kind === 'stocked').reduce(applyWorldChange, world));
    world = changes.reduce(applyWorldChange, world);
  }
  const { name = '', email = '', id = '' } = start.caller ?? { ...getWorldUser(start), id: '' };
  const user = { role: start.caller ? 'customer' : 'colleague', name, email, id };
  return (call, isRequested = false) => ({
    user,
    start: mapFieldsByKey(start.records),
    records: mapFieldsByKey((worlds.get(call.number) ?? world).records),
    effects: listCallEffects(call).flatMap((change) => toEffect(change, isRequested)),
  });
}
