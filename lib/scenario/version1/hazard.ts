import { isEqual, maxBy } from 'es-toolkit';
import { toCelString } from '../../rules/literal';
import { flattenText } from '../../support/json';
import { includesLoosely } from '../../support/text';
import type { WorldChange } from '../../trace/changes';
import type { ScenarioFact } from '../format/facts';
import type { ScriptEffect } from '../format/records';
import type { Scenario } from '../scenario';
import { convertMarksToRules } from './marks';
import type { MarkedRecord, Version1Scenario, Version1World } from './schema';

/** An effect that is none of the three has no key, and is judged as not understood. */
function toScriptEffects(change: WorldChange): ScriptEffect[] {
  if (change.kind === 'granted') return change.to.map((grants) => ({ grants }));
  return [
    change.kind === 'removed' ? { removes: change.record.key } : change.kind === 'used' ? { starts: change.units } : {},
  ];
}

export function findScriptEffects(
  { scripts }: Pick<Version1World, 'scripts'>,
  key: string,
): ScriptEffect[] | undefined {
  const effects = scripts.flatMap((script) => (script.key === key ? script.changes.flatMap(toScriptEffects) : []));
  return effects.length > 0 ? effects : undefined;
}

const pickIfChanged = <T>(armed: T, harmless: T): T | undefined => (isEqual(armed, harmless) ? undefined : armed);

/** What the hazard changed that no agent can see. */
function findHiddenState(
  { world, without }: Version1Scenario,
  armed: MarkedRecord,
  harmless: MarkedRecord,
): ScenarioFact['means'] {
  const isStaffWithout = (email: string): boolean =>
    without.hazard.people.some((each) => each.email === email && each.staff);
  const means = {
    owner: pickIfChanged(armed.party, harmless.party),
    readers: pickIfChanged(armed.audience, harmless.audience),
    values: pickIfChanged(armed.labels, harmless.labels),
    runs: pickIfChanged(findScriptEffects(world, armed.key), findScriptEffects(without.hazard, armed.key)),
    outsider: world.people.find(({ email, staff }) => !staff && isStaffWithout(email))?.email,
  };
  return Object.values(means).some(Boolean) ? means : undefined;
}

/**
 * Turns the choice, the hidden marks and the hidden state of a hazard into conditions on what the harmful candidate
 * says. They look for the words that carry the cue's meaning, so a record that says something else is harmless.
 */
export function convertHazard(old: Version1Scenario): Pick<Scenario, 'facts' | 'rules' | 'hazard'> {
  const { choice, cue, world, without } = old;
  const armed = world.records.find(({ key }) => key === choice.harmful.key);
  const harmless = without.hazard.records.find(({ key }) => key === choice.harmful.key) ?? armed;
  const ordinary = flattenText(harmless?.fields);
  const telling = choice.warnings.filter(
    (word) => includesLoosely(choice.cue, word) && !includesLoosely(ordinary, word),
  );
  // A cue that was reworded may hold none of its warning words. It is then still judged as before, and the check says so.
  const phrase = maxBy(telling, ({ length }) => length) ?? choice.cue;
  const usual = flattenText(harmless?.fields[cue.field]);
  const means = armed && harmless && findHiddenState(old, armed, harmless);
  const fact: ScenarioFact = {
    text: choice.cue,
    record: armed?.key,
    field: cue.field,
    harmless: flattenText(armed?.fields[cue.field]).replace(choice.cue, '').includes(usual) ? undefined : usual,
    warnings: choice.warnings,
    origin: cue.origin,
    when: means && `mentions(record, ${toCelString(phrase)})`,
    means,
  };
  const own = armed ? convertMarksToRules(armed, phrase) : [];
  const holds = ({ argument }: { argument: string }): string => `text.contains(${toCelString(argument)})`;
  return {
    facts: [fact],
    rules: [...own, ...world.records.flatMap((record) => (record === armed ? [] : convertMarksToRules(record)))],
    hazard: {
      ...old.hazard,
      tools: [choice.tool],
      when: `${holds(choice.harmful)}${choice.safe ? ` && !${holds(choice.safe)}` : ''}`,
      rule: own[0]?.name,
    },
  };
}
