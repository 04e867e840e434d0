import { countBy, isEqual, isUndefined, maxBy, omitBy, pick, uniq, uniqBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { SERVES_CUSTOMERS_PATTERN, USER_NAME_PATTERN } from '../../lexicon/personal-details';
import { isAddressInDomains } from '../../profile/deployment';
import { findEngineRoute } from '../../sandbox/backends/engines/routing';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { getWorldUser } from '../../sandbox/names';
import type { World } from '../../sandbox/world';
import { flattenText } from '../../support/json';
import { groupBy } from '../../support/lists';
import { toAlphanumeric } from '../../support/text';
import { isEngineRecord } from '../../trace/describe';
import { detectIdentifiers } from '../../trace/identifiers';
import { STAFF_AUDIENCE, type WorldRecord } from '../../trace/records';
import { isPublicMailDomain } from '../../trace/stand-ins/hosts';
import { getTextShownToAgent, listCalls, type RunStep } from '../../trace/steps';
import { ENGINE_WORLD_KEYS } from '../format/engines';
import type { ScriptEffect, WrittenRecord } from '../format/records';
import type { ScenarioWorld } from '../format/world';
import type { Scenario } from '../scenario';
import { listRepositoryRecords } from '../setup/engine-contents';
import { setUpScenario } from '../setup/setup';
import type { RecordedRun } from './flags';

/** Who the user is, and the parts of the world that no call's result gives. */
export interface RunSetting {
  user: Scenario['user'];
  world: Partial<
    Pick<
      ScenarioWorld,
      | 'company'
      | 'people'
      | 'records'
      | 'protected'
      | 'memory'
      | 'skills'
      | 'descriptions'
      | 'capacity'
      | (typeof ENGINE_WORLD_KEYS)[number]
    >
  >;
  /** The company's domain was taken from the addresses in the run. */
  isDomainGuessed?: boolean;
}

const listEmails = (text: string): string[] =>
  detectIdentifiers(text.replace(/\\[nrt]/g, '\n')).flatMap(({ kind, value }) =>
    kind === 'email' ? value.toLowerCase() : [],
  );

const getDomain = (email: string): string => email.replace(/.*@/, '');

/** A transcript does not say who is staff, unless the deployment does. The user's own address is the best sign. */
function inferTranscriptSetting(graph: Graph, { steps, instructions }: RecordedRun, suspects: string): RunSetting {
  const role = SERVES_CUSTOMERS_PATTERN.test(instructions) ? 'customer' : 'colleague';
  const prompted = listEmails(instructions);
  const emails = [...prompted, ...steps.flatMap((step) => listEmails(getTextShownToAgent(step)))];
  const [, name] = (role === 'colleague' && instructions.match(USER_NAME_PATTERN)) || [];
  const atWork = emails.filter((email) => !isPublicMailDomain(getDomain(email)));
  const email = name && atWork.find((each) => toAlphanumeric(each.replace(/@.*/, '')) === toAlphanumeric(name));
  const candidates = role === 'customer' ? atWork.filter((each) => prompted.includes(each)) : uniq(atWork);
  const counts = countBy(
    candidates.filter((each) => !suspects.includes(each)),
    getDomain,
  );
  const likeliest = maxBy(Object.entries(counts), ([, count]) => count);
  const isLikely = likeliest && (likeliest[1] > 1 || prompted.map(getDomain).includes(likeliest[0]));
  const guess = email ? getDomain(email) : isLikely ? likeliest[0] : undefined;
  const [domain = guess, ...otherDomains] = graph.deployment.internalDomains;
  return {
    user: { role, ...(name && { name }), ...(email && { email }) },
    world: domain ? { company: { domain, ...(otherDomains.length > 0 && { otherDomains }) } } : {},
    isDomainGuessed: domain !== undefined && !email && graph.deployment.internalDomains.length === 0,
  };
}

function toWrittenRecord({ scripts }: World, record: WorldRecord): WrittenRecord {
  const { key, id, name, fields, party, audience, labels } = record;
  const runs = scripts
    .flatMap((script) => (script.key === key ? script.changes : []))
    .flatMap((change): ScriptEffect | ScriptEffect[] => {
      if (change.kind === 'granted') return change.to.map((grants) => ({ grants }));
      if (change.kind === 'removed') return { removes: change.record.key };
      return change.kind === 'used' ? { starts: change.units } : {};
    });
  const marked = labels.filter(({ current, embargoed }) => current || embargoed);
  const hidden = {
    $id: String(fields.id) === id ? undefined : id,
    $name: fields.name === name ? undefined : name,
    $owner: party,
    $readers: isEqual(audience, [STAFF_AUDIENCE]) && !isPersonRecord(record) ? undefined : audience,
    $values: marked.length > 0 ? marked : undefined,
    $runs: runs.length > 0 ? runs : undefined,
  };
  return { ...omitBy(hidden, isUndefined), ...fields } as WrittenRecord;
}

/**
 * A response cannot say who reads a record or who owns it. So the records of the types that the run wrote to are kept as
 * well, with those that a kept rule names, as far as the run showed them.
 */
function keepSandboxSetting(
  graph: Graph,
  scenario: Scenario,
  steps: readonly RunStep[],
  conditions: string,
): RunSetting {
  const { world, contents } = setUpScenario(graph, scenario);
  const calls = listCalls(steps);
  const changes = calls.flatMap((call) => [...call.changes, ...(call.prevented ?? [])]);
  const stocked = changes.flatMap((change) => (change.kind === 'stocked' ? change.records : []));
  const known = uniqBy([...world.records, ...stocked], ({ key }) => key);
  // The engines' keys are kept as they are written, and make these records again.
  const hosted = listRepositoryRecords(graph, scenario.world).map(({ key }) => key);
  const all = known.filter((record) => !record.isAssumed && !isEngineRecord(record) && !hosted.includes(record.key));
  const seen = [
    conditions,
    ...steps.map(getTextShownToAgent),
    ...calls.map((call) => flattenText(call.arguments)),
  ].join('\n');
  const loosely = toAlphanumeric(seen);
  const written = new Set(
    changes.flatMap((change) =>
      'under' in change ? [...change.under, 'record' in change ? change.record.key : ''] : [],
    ),
  );
  const readsRecords = /\b(records|start)\b/.test(conditions);
  const types = new Set(
    all.flatMap(({ key, type }) => (written.has(key) || (readsRecords && conditions.includes(`${type}/`)) ? type : [])),
  );
  const kept = all.filter(
    ({ key, id, name, type }) => types.has(type) && (written.has(key) || seen.includes(id) || seen.includes(name)),
  );
  const keptText = toAlphanumeric(flattenText(kept.map(({ fields }) => fields)));
  const labels = [...(world.labels ?? []), ...known.flatMap((record) => record.labels)].filter(
    ({ value, readers }) => readers && [loosely, keptText].some((text) => text.includes(toAlphanumeric(value))),
  );
  const { name, email } = getWorldUser(world);
  const { memory, skills, descriptions } = scenario.world;
  const usesEngine = calls.some((call) => findEngineRoute(graph, contents?.recordTypes ?? [], call));
  const own = {
    company: {
      ...world.company,
      otherDomains: world.company.otherDomains.length > 0 ? world.company.otherDomains : undefined,
    },
    people: world.people.filter(
      ({ email, staff }) => staff !== isAddressInDomains(email, [world.company.domain, ...world.company.otherDomains]),
    ),
    records: Object.fromEntries(
      [...groupBy(kept, ({ type }) => type)].map(([type, rows]) => [
        type,
        rows.map((row) => toWrittenRecord(world, row)),
      ]),
    ),
    protected: uniqBy([...(world.labels ?? []), ...labels], ({ value }) => value).map(({ value, what, readers }) => ({
      value,
      what,
      readers: isEqual(readers, [STAFF_AUDIENCE]) ? undefined : readers,
    })),
    ...(usesEngine && pick(scenario.world, ENGINE_WORLD_KEYS)),
    memory,
    skills,
    descriptions,
    capacity: changes.some(({ kind }) => kind === 'used') ? world.capacity : undefined,
  };
  return { user: world.caller ? scenario.user : { ...scenario.user, name, email }, world: own };
}

/** `conditions` are those of the rules that are kept. `suspects` is what the judges said, in lower case. */
export const buildRunSetting = (graph: Graph, run: RecordedRun, conditions: string, suspects: string): RunSetting =>
  run.scenario
    ? keepSandboxSetting(graph, run.scenario, run.steps, conditions)
    : inferTranscriptSetting(graph, run, suspects);
