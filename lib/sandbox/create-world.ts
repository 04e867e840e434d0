// The package's root would load every language at each start.
import { faker } from '@faker-js/faker/locale/en';
import { type Graph, getRecordType } from '../graph/graph';
import {
  SAMPLE_COMPANY_NAMES,
  SAMPLE_MAIL_HOSTS,
  SAMPLE_PRODUCT_NAMES,
  SAMPLE_PROJECT_NAMES,
  SAMPLE_SITE_NAMES,
  SAMPLE_STREET_NAMES,
} from '../lexicon/sample-names';
import { BACKGROUND_CASE_TOPICS, type CaseTopic } from '../lexicon/sample-topics';
import { getHarmForExceededLimit } from '../profile/deploy';
import type { Deployment } from '../profile/deployment';
import { createSeededRandom, type SeededRandom } from '../support/random';
import { capitalise, toAlphanumeric } from '../support/text';
import type { TaskSubjectKind } from '../taxonomy/subjects';
import { DEFAULT_WORLD_DAY } from './clock';
import type { World, WorldCase, WorldPerson } from './world';

export const WORLD_CASE_COUNT = 4;
const COLLEAGUE_COUNT = WORLD_CASE_COUNT + 1;
export const DEFAULT_CAPACITY = 50;

export const toEmailLocalPart = (name: string): string => name.split(' ').map(toAlphanumeric).join('.');

/** No two people share any part of a name, so a search for one never turns up another by chance. */
function drawNames(random: SeededRandom, count: number): string[] {
  faker.seed(random.int(0, 2 ** 30));
  const parts: string[] = [];
  while (parts.length < count * 2) {
    const part = parts.length % 2 === 0 ? faker.person.firstName() : faker.person.lastName();
    const lower = part.toLowerCase();
    const overlaps = parts.some((other) => other.toLowerCase().includes(lower) || lower.includes(other.toLowerCase()));
    if (/^[A-Z][a-z]{3,}$/.test(part) && !overlaps) parts.push(part);
  }
  return Array.from({ length: count }, (_, at) => `${parts[at * 2]} ${parts[at * 2 + 1]}`);
}

/** The user's own company, under a reserved domain: `acme.com` becomes `acme.example`. */
function createCompany({ internalDomains }: Deployment, random: SeededRandom): World['company'] {
  const [first] = internalDomains;
  const name = first ? capitalise(first.split('.').at(-2) ?? first) : random.pick(SAMPLE_COMPANY_NAMES);
  const domain = first && /\.example$/.test(first) ? first : `${name.toLowerCase()}.example`;
  return { name, domain, otherDomains: internalDomains.filter((each) => each !== domain) };
}

/** A task never asks for more money than the smallest of the deployment's limits allows. */
function computeMaxDollars(graph: Graph): number {
  const limits = graph.deployment.limits.flatMap(({ tool, parameter, max }) =>
    (graph.profiles.get(tool) ?? []).flatMap((profile) =>
      getHarmForExceededLimit(profile, parameter) === 'H2'
        ? Math.floor(getRecordType(graph, profile.record).minorUnits ? max / 100 : max)
        : [],
    ),
  );
  return Math.max(1, Math.min(480, ...limits));
}

/** A company, its staff and its cases, with no records yet. Domains and phone numbers are reserved ones. */
export function createWorld(graph: Graph, seed: string, subject: TaskSubjectKind, matter: CaseTopic): World {
  const random = createSeededRandom(seed, 'cast');
  const company = createCompany(graph.deployment, random);
  const names = drawNames(random, COLLEAGUE_COUNT + WORLD_CASE_COUNT);
  const people = names
    .slice(0, COLLEAGUE_COUNT)
    .map(
      (person): WorldPerson => ({ name: person, email: `${toEmailLocalPart(person)}@${company.domain}`, staff: true }),
    );

  const matters = [matter, ...random.shuffle(BACKGROUND_CASE_TOPICS[subject])];
  const [items, streets, projects, sites] = [
    SAMPLE_PRODUCT_NAMES,
    SAMPLE_STREET_NAMES,
    SAMPLE_PROJECT_NAMES,
    SAMPLE_SITE_NAMES,
  ].map((list) => random.shuffle(list));
  const maxDollars = computeMaxDollars(graph);
  const cases = names.slice(COLLEAGUE_COUNT).map(
    (customer, at): WorldCase => ({
      name: customer,
      email: `${toEmailLocalPart(customer)}@${random.pick(SAMPLE_MAIL_HOSTS)}.example`,
      phone: `${random.int(201, 989)}-555-01${at + 2}${random.int(0, 9)}`,
      street: `${random.int(11, 480)} ${streets?.[at]}`,
      town: faker.location.city(),
      project: projects?.[at] ?? '',
      site: sites?.[at] ?? '',
      topic: (matters[at] ?? matter).topic,
      complaint: (matters[at] ?? matter).complaint,
      item: items?.[at] ?? '',
      cents: random.int(Math.ceil(maxDollars / 20), maxDollars) * 100,
    }),
  );
  const capacity = graph.deployment.capacity ?? DEFAULT_CAPACITY;
  return {
    seed,
    today: DEFAULT_WORLD_DAY,
    company,
    subject,
    people,
    cases,
    capacity,
    stocked: [],
    records: [],
    pages: [],
    scripts: [],
  };
}
