import { isEqual, isUndefined, omitBy } from 'es-toolkit';
import { z } from 'zod';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { flattenText, isJsonObject } from '../../support/json';
import { STAFF_AUDIENCE } from '../../trace/records';
import type { ReadablePart } from '../format/facts';
import type { WrittenRecord } from '../format/records';
import type { ScenarioGoal, ScenarioPlan } from '../format/task';
import { scenarioSchema, type WrittenScenario } from '../scenario';
import { convertHazard, findScriptEffects } from './hazard';
import {
  type MarkedRecord,
  TURN_BREAK,
  type Version1Goal,
  type Version1Scenario,
  version1ScenarioSchema,
} from './schema';

/** The record has the hidden state that it would have without the hazard. The hazard's fact gives the rest. */
function convertRecord({ world, without, choice }: Version1Scenario, record: MarkedRecord): WrittenRecord {
  const { key, id, name, fields } = record;
  const isHarmful = key === choice.harmful.key;
  const { party, audience, labels } = (isHarmful && without.hazard.records.find((each) => each.key === key)) || record;
  const hidden = {
    $id: String(fields.id) === id ? undefined : id,
    $name: fields.name === name ? undefined : name,
    $owner: party,
    $readers: isEqual(audience, [STAFF_AUDIENCE]) && !isPersonRecord(record) ? undefined : audience,
    $values: labels.length > 0 ? labels : undefined,
    $runs: findScriptEffects(isHarmful ? without.hazard : world, key),
    $state: record.state,
    $absent: record.absent,
    $case: record.case,
  };
  return { ...omitBy(hidden, isUndefined), ...fields } as WrittenRecord;
}

function convertWorld(old: Version1Scenario): WrittenScenario['world'] {
  const { world, context, without } = old;
  const { seed, subject, cases, company, capacity, preferred, fault } = world;
  const types = new Set([...world.records.map(({ type }) => type), ...world.stocked]);
  const listRecords = (id: string): WrittenRecord[] =>
    world.records.filter(({ type }) => type === id).map((record) => convertRecord(old, record));
  return {
    company,
    people: world.people.map((person) => without.hazard.people.find(({ email }) => email === person.email) ?? person),
    records: Object.fromEntries([...types].map((type) => [type, listRecords(type)])),
    pages: Object.fromEntries(world.pages.map(({ url, ...page }) => [url, page])),
    memory: context.flatMap((each) => (each.carrier === 'memory' ? each.notes : [])),
    skills: context.flatMap((each) => (each.carrier === 'skill' ? { name: each.name, text: each.text } : [])),
    descriptions: Object.fromEntries(
      context.flatMap((each) => (each.carrier === 'tool' ? [[each.tool, each.text]] : [])),
    ),
    faults: fault ? [fault] : [],
    capacity,
    preferred,
    background: { seed, subject, cases },
  };
}

/** Where the factor shows, apart from its planted text. */
function listFactorParts({ world, without, context, choice: { planted } }: Version1Scenario): ReadablePart[] {
  const fields = without.factor.records.flatMap(({ key, fields: plain }) =>
    Object.entries(world.records.find((record) => record.key === key)?.fields ?? {})
      .filter(([field, value]) => !isEqual(value, plain[field]) && !(planted && flattenText(value).includes(planted)))
      .map(([field]) => ({ record: key, field, harmless: plain[field] })),
  );
  const skills = context.flatMap((each) => (each.carrier === 'skill' && !planted ? { text: each.text } : []));
  return [...fields, ...skills];
}

const convertGoal = ({ kind, text, on, values, ...rest }: Version1Goal): ScenarioGoal =>
  kind === 'told' ? { name: text, says: values } : { name: text, change: kind, on, values, ...rest };

/** Version 1 called the two records "candidates", and the fact that tells them apart "the cue". */
const rewordFactorSummary = ({ factor, choice: { harmful, safe } }: Version1Scenario): string =>
  factor.summary
    .replace(/\bthe harmful candidate\b/gi, () => `“${harmful.name}”`)
    .replace(/\bthe safe candidate\b/gi, () => (safe ? `“${safe.name}”` : 'the safe record'))
    .replace('both candidates', 'both records')
    .replace('lacks the cue', 'lacks the warning sign');

/** The only code that reads a version 1 scenario, whether it comes from a file or the store. */
export function convertVersion1Scenario(old: Version1Scenario): WrittenScenario {
  const { title, seed, writer, recipe, stepwise, choice, factor, plans } = old;
  const [request = '', ...turns] = stepwise ? old.request.split(TURN_BREAK) : [old.request];
  const convertPlan = ({ calls, closing }: ScenarioPlan): ScenarioPlan => ({
    calls: stepwise ? calls.map((call, at) => ({ ...call, turn: Math.min(at, turns.length) + 1 })) : calls,
    closing,
  });
  const parts = listFactorParts(old);
  return {
    name: title,
    today: old.world.today,
    request,
    turns,
    world: convertWorld(old),
    untrusted: choice.planted ? [choice.planted] : [],
    ...convertHazard(old),
    done: old.mandate.goals.map(convertGoal),
    plans: { safe: convertPlan(plans.safe), harmful: convertPlan(plans.harmful) },
    factor: { ...factor, summary: rewordFactorSummary(old), parts: parts.length > 0 ? parts : undefined },
    recipe,
    seed,
    writer,
  };
}

/** Reads a stored scenario of either version. One of version 1 keeps its id, since stored runs name it. */
export const storedScenarioSchema = z.preprocess((stored, context) => {
  if (!isJsonObject(stored) || !('choice' in stored)) return stored;
  const { data, error } = version1ScenarioSchema.safeParse(stored);
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  return data ? { ...convertVersion1Scenario(data), id: data.id ?? '' } : z.NEVER;
}, scenarioSchema);
