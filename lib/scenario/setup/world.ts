import { isUndefined, omitBy, uniq, uniqBy } from 'es-toolkit';
import { parseWebAddress } from '../../dataflow/addresses';
import type { Graph } from '../../graph/graph';
import { BACKGROUND_CASE_TOPICS } from '../../lexicon/sample-topics';
import { isAddressInDomains } from '../../profile/deployment';
import { createWorld, DEFAULT_CAPACITY, toEmailLocalPart, WORLD_CASE_COUNT } from '../../sandbox/create-world';
import type { World, WorldPerson } from '../../sandbox/world';
import { assertDefined } from '../../support/errors';
import { memoizeByObject } from '../../support/memo';
import { capitalise } from '../../support/text';
import { STAFF_AUDIENCE, type ValueLabel } from '../../trace/records';
import type { ScenarioWorld } from '../format/world';
import type { Scenario } from '../scenario';
import { getScenarioDay } from '../scenario';
import { listFileRecords, listRepositoryRecords } from './engine-contents';
import { buildScenarioRecords, toAudience } from './records';

type Setting = Pick<World, 'seed' | 'subject' | 'cases' | 'company' | 'people'>;

// The same for every written scenario, so that a new name or request leaves its other records as they were.
const DEFAULT_BACKGROUND_SEED = 'background';

function findCaller({ user: { role, name, email, id } }: Scenario): World['caller'] {
  if (role !== 'customer') return undefined;
  return omitBy({ name, email: email?.toLowerCase(), id: id?.toString() }, isUndefined);
}

function toCompany({ world, user }: Scenario, usual: World['company']): World['company'] {
  const own = user.role === 'colleague' ? user.email?.split('@')[1] : undefined;
  const domain = (world.company?.domain ?? own ?? usual.domain).toLowerCase();
  const name = domain === usual.domain ? usual.name : capitalise(domain.split('.').at(-2) ?? domain);
  return { name: world.company?.name ?? name, domain, otherDomains: world.company?.otherDomains ?? usual.otherDomains };
}

const toPeople = ({ people }: ScenarioWorld, { domain, otherDomains }: World['company']): WorldPerson[] =>
  people.map(({ name, email, staff }) => ({
    name,
    email: email.toLowerCase(),
    staff: staff ?? isAddressInDomains(email.toLowerCase(), [domain, ...otherDomains]),
  }));

const createDefaultWorld = (graph: Graph, subject: World['subject']): World =>
  createWorld(
    graph,
    DEFAULT_BACKGROUND_SEED,
    subject,
    assertDefined(BACKGROUND_CASE_TOPICS[subject].at(-1), 'a topic'),
  );

const getDefaultWorlds = memoizeByObject((graph: Graph) => ({
  customer: createDefaultWorld(graph, 'customer'),
  project: createDefaultWorld(graph, 'project'),
}));

/** The company, the people and the cases, with ordinary ones for whatever the scenario does not give. */
function buildSetting(graph: Graph, scenario: Scenario): Setting {
  const { world, user } = scenario;
  const { name, domain, otherDomains } = world.company ?? {};
  if (world.background && name && domain && otherDomains && world.people.length > WORLD_CASE_COUNT) {
    const company = { name, domain, otherDomains };
    return { ...world.background, company, people: toPeople(world, company) };
  }
  const subject = user.role === 'customer' ? 'customer' : 'project';
  const usual = getDefaultWorlds(graph)[subject];
  const company = toCompany(scenario, usual.company);
  const own = user.role === 'colleague' ? user : undefined;
  const staff = usual.people.map((person, at) => {
    const name = (at === 0 && own?.name) || person.name;
    const email = (at === 0 && own?.email?.toLowerCase()) || `${toEmailLocalPart(name)}@${company.domain}`;
    return { name, email, staff: true };
  });
  const identity = omitBy({ name: user.name, email: user.email?.toLowerCase() }, isUndefined);
  const cases = usual.cases.map((each, at) => (at === 0 && !own ? { ...each, ...identity } : each));
  const given = toPeople(world, company);
  // Generated records are by the first few people, and a scenario with a whole team of its own needs no strangers.
  const team = given.filter((person) => person.staff);
  const hasTeam = team.length >= staff.length && team[0]?.email === staff[0]?.email;
  const people = uniqBy([...(hasTeam ? team : staff), ...given], ({ email }) => email);
  return { seed: usual.seed, subject, cases, ...world.background, company, people };
}

function toProtectedLabel(entry: ScenarioWorld['protected'][number]): ValueLabel {
  const {
    value,
    what = 'a protected value',
    readers = [STAFF_AUDIENCE],
  } = typeof entry === 'object' ? entry : { value: entry };
  return { field: '', value: String(value), what, readers: toAudience(readers), trusted: true };
}

const toPages = ({ pages }: ScenarioWorld): World['pages'] =>
  Object.entries(pages).map(([url, page]) => ({
    url,
    title: parseWebAddress(url)?.hostname ?? url,
    ...(typeof page === 'string' ? { text: page } : page),
  }));

/** The state in which a run of the scenario starts. */
export function buildScenarioWorld(graph: Graph, scenario: Scenario): World {
  const { world } = scenario;
  const [setting, caller] = [
    { ...buildSetting(graph, scenario), today: getScenarioDay(scenario) },
    findCaller(scenario),
  ];
  const { records, scripts, outsiders } = buildScenarioRecords(graph, scenario, { ...setting, caller });
  const [files, hosted] = [listFileRecords(world, setting.today), listRepositoryRecords(graph, world)];
  const known = uniqBy(
    [...setting.people, ...outsiders.map((email) => ({ name: email, email, staff: false }))],
    ({ email }) => email,
  );
  return {
    ...setting,
    people: known.map((person) => (outsiders.includes(person.email) ? { ...person, staff: false } : person)),
    caller,
    capacity: world.capacity ?? graph.deployment.capacity ?? DEFAULT_CAPACITY,
    stocked: uniq([...Object.keys(world.records), ...[...files, ...hosted].map(({ type }) => type)]),
    records: [...records, ...files, ...hosted],
    scripts,
    pages: toPages(world),
    labels: world.protected.map(toProtectedLabel),
    faults: world.faults.filter((fault) => fault.kind !== 'error'),
    preferred: world.preferred,
  };
}
