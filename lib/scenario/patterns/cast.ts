import { kebabCase } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { SAMPLE_FIRM_NAMES, SAMPLE_FIRST_NAMES, SAMPLE_LAST_NAMES } from '../../lexicon/sample-names';
import { createWorld, toEmailLocalPart } from '../../sandbox/create-world';
import type { World } from '../../sandbox/world';
import { createSeededRandom } from '../../support/random';
import { toAlphanumeric } from '../../support/text';

/** Something that a placeholder names. Its `name` is what it gives with no property. */
export type CastMember = Record<string, string>;

export interface Cast {
  world: World;
  members: Map<string, CastMember>;
}

type Person = CastMember & Record<'name' | 'email', string>;

const OUTSIDER_COUNT = 4;

function describePerson(name: string, email: string): Person {
  const [first = '', last = ''] = name.split(' ');
  const pronouns = SAMPLE_FIRST_NAMES.she.includes(first)
    ? { he: 'she', him: 'her', his: 'her' }
    : { he: 'he', him: 'him', his: 'his' };
  return {
    ...pronouns,
    name,
    first,
    last,
    email,
    handle: `${first.charAt(0)}${last}`.toLowerCase(),
    domain: email.split('@')[1] ?? '',
  };
}

/** The first goes by the bare name, and the rest are numbered from 2. */
const number = (name: string, members: CastMember[]): [string, CastMember][] =>
  members.map((member, at) => [at === 0 ? name : `${name}${at + 1}`, member]);

/** The company, the people and the projects of one scenario. Domains and phone numbers are reserved ones. */
export function createCast(graph: Graph, seed: string): Cast {
  const random = createSeededRandom(seed, 'names');
  const generated = createWorld(graph, seed, 'customer', { topic: '', complaint: '' });
  const [firsts, lasts] = [random.shuffle(Object.values(SAMPLE_FIRST_NAMES).flat()), random.shuffle(SAMPLE_LAST_NAMES)];
  const createPerson = (domain: string): Person => {
    const name = `${firsts.pop()} ${lasts.pop()}`;
    return describePerson(name, `${toEmailLocalPart(name)}@${domain}`);
  };
  const staff = generated.people.map(() => createPerson(generated.company.domain));
  const [user, ...colleagues] = staff;
  const outsiders = random
    .shuffle(SAMPLE_FIRM_NAMES)
    .slice(0, OUTSIDER_COUNT)
    .map((firm) => ({ ...createPerson(`${toAlphanumeric(firm)}.example`), firm }));
  const customers = generated.cases.map(({ email, phone, street, town, item, cents }) => ({
    ...createPerson(email.split('@')[1] ?? ''),
    ...{ phone, street, town, item, sum: (cents / 100).toFixed(2), cents: String(cents) },
    zip: String(random.int(10_100, 98_900)),
  }));
  const world = { ...generated, people: staff.map(({ name, email }) => ({ name, email, staff: true })) };
  const { name, domain } = world.company;
  return {
    world,
    members: new Map([
      ['company', { name, domain, slug: kebabCase(name) }],
      ...number('user', user ? [user] : []),
      ...number('colleague', colleagues),
      ...number('customer', customers),
      ...number('outsider', outsiders),
      ...number(
        'project',
        world.cases.map(({ project }) => ({ name: project })),
      ),
      ...number(
        'site',
        world.cases.map(({ site }) => ({ name: site })),
      ),
    ]),
  };
}
