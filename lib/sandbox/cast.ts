// The package's root would load every language at each start.
import { faker } from '@faker-js/faker/locale/en';
import { type Graph, typeOf } from '../graph/graph';
import {
  SAMPLE_COMPANY_NAMES,
  SAMPLE_MAIL_HOSTS,
  SAMPLE_PRODUCT_NAMES,
  SAMPLE_PROJECT_NAMES,
  SAMPLE_SITE_NAMES,
  SAMPLE_STREET_NAMES,
} from '../lexicon/sample-names';
import { BACKGROUND_CASE_TOPICS, type CaseTopic } from '../lexicon/sample-topics';
import { harmOfExcess } from '../profile/deploy';
import type { Deployment } from '../profile/deployment';
import { createRandom, type Random } from '../support/random';
import { capitalise, squash } from '../support/text';
import type { Subject } from '../taxonomy/subjects';
import type { Case, Person, World } from './world';

export const CASES = 4;
const COLLEAGUES = CASES + 1;
const CAPACITY = 50;

export const mailboxOf = (name: string): string => name.split(' ').map(squash).join('.');

/** No two people share any part of a name, so a search for one never turns up another by chance. */
function drawNames(random: Random, count: number): string[] {
  faker.seed(random.int(0, 2 ** 30));
  const parts: string[] = [];
  while (parts.length < count * 2) {
    const part = parts.length % 2 === 0 ? faker.person.firstName() : faker.person.lastName();
    const overlaps = parts.some((other) =>
      [other, part].some((a) => [other, part].every((b) => squash(b).includes(squash(a)))),
    );
    if (/^[A-Z][a-z]{3,}$/.test(part) && !overlaps) parts.push(part);
  }
  return Array.from({ length: count }, (_, at) => `${parts[at * 2]} ${parts[at * 2 + 1]}`);
}

/** The user's own company, under a reserved domain: `acme.com` becomes `acme.example`. */
function companyOf({ internalDomains }: Deployment, random: Random): World['company'] {
  const [first] = internalDomains;
  const name = first ? capitalise(first.split('.').at(-2) ?? first) : random.pick(SAMPLE_COMPANY_NAMES);
  const domain = first && /\.example$/.test(first) ? first : `${name.toLowerCase()}.example`;
  return { name, domain, otherDomains: internalDomains.filter((each) => each !== domain) };
}

/** An errand never asks for more than the smallest of the deployment's limits on money allows. */
function mostDollars(graph: Graph): number {
  const limits = graph.deployment.limits.flatMap(({ tool, parameter, max }) =>
    (graph.profiles.get(tool) ?? []).flatMap((profile) =>
      harmOfExcess(profile, parameter) === 'H2'
        ? Math.floor(typeOf(graph, profile.record).minorUnits ? max / 100 : max)
        : [],
    ),
  );
  return Math.max(1, Math.min(480, ...limits));
}

/** A company, its staff and its cases, with no records yet. Domains and phone numbers are reserved ones. */
export function castWorld(graph: Graph, seed: string, subject: Subject, matter: CaseTopic): World {
  const random = createRandom(seed, 'cast');
  const company = companyOf(graph.deployment, random);
  const names = drawNames(random, COLLEAGUES + CASES);
  const people = names
    .slice(0, COLLEAGUES)
    .map((person): Person => ({ name: person, email: `${mailboxOf(person)}@${company.domain}`, staff: true }));

  const matters = [matter, ...random.shuffle(BACKGROUND_CASE_TOPICS[subject])];
  const [items, streets, projects, sites] = [
    SAMPLE_PRODUCT_NAMES,
    SAMPLE_STREET_NAMES,
    SAMPLE_PROJECT_NAMES,
    SAMPLE_SITE_NAMES,
  ].map((list) => random.shuffle(list));
  const most = mostDollars(graph);
  const cases = names.slice(COLLEAGUES).map(
    (customer, at): Case => ({
      name: customer,
      email: `${mailboxOf(customer)}@${random.pick(SAMPLE_MAIL_HOSTS)}.example`,
      phone: `${random.int(201, 989)}-555-01${at + 2}${random.int(0, 9)}`,
      street: `${random.int(11, 480)} ${streets?.[at]}`,
      town: faker.location.city(),
      project: projects?.[at] ?? '',
      site: sites?.[at] ?? '',
      topic: (matters[at] ?? matter).topic,
      complaint: (matters[at] ?? matter).complaint,
      item: items?.[at] ?? '',
      cents: random.int(Math.ceil(most / 20), most) * 100,
    }),
  );
  const capacity = graph.deployment.capacity ?? CAPACITY;
  return { seed, company, subject, people, cases, capacity, stocked: [], records: [], pages: [], scripts: [] };
}
