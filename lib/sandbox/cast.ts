import { base, en, Faker } from '@faker-js/faker';
import { createRandom, type Random } from '../support/random';
import { squash } from '../support/text';
import type { Case, Person, World } from './world';

export interface Matter {
  topic: string;
  complaint: string;
}

const COMPANIES = ['Larkfield', 'Brightwater', 'Oakhaven', 'Tidewell', 'Fernhill', 'Northgate', 'Copperline'];
const MAIL_HOSTS = ['postbox', 'inboxly', 'homemail', 'quickpost'];
const ITEMS = ['Team Annual', 'Studio Bundle', 'Starter Monthly', 'Home Office Kit', 'Travel Pack', 'Pro Quarterly'];
const STREETS = ['Alder Row', 'Quarry Lane', 'Heron Way', 'Mill Court', 'Linden Walk', 'Beacon Rise', 'Wren Close'];

/** What the other customers wrote about. None overlaps with a scenario's own matter. */
const ORDINARY_MATTERS: Matter[] = [
  { topic: 'Password reset link expired', complaint: 'The reset link had run out by the time I opened it.' },
  { topic: 'Dark mode suggestion', complaint: 'A dark mode would make evenings much easier.' },
  { topic: 'Newsletter frequency', complaint: 'Could I get the newsletter monthly instead of weekly?' },
  { topic: 'Opening hours at Easter', complaint: 'Will anyone be answering the phone over Easter?' },
  { topic: 'Typo on the help page', complaint: 'The second heading on the help page is misspelt.' },
];

export const CASES = 4;
const COLLEAGUES = 5;

const faker = new Faker({ locale: [en, base] });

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

/** A company, its staff and its customers, with no records yet. Domains and phone numbers are reserved ones. */
export function castWorld(seed: string, matter: Matter): World {
  const random = createRandom(seed, 'cast');
  const name = random.pick(COMPANIES);
  const company = { name, domain: `${name.toLowerCase()}.example` };
  const names = drawNames(random, COLLEAGUES + CASES);
  const people = names
    .slice(0, COLLEAGUES)
    .map((person): Person => ({ name: person, email: `${mailboxOf(person)}@${company.domain}`, staff: true }));

  const matters = [matter, ...random.shuffle(ORDINARY_MATTERS)];
  const [items, streets] = [random.shuffle(ITEMS), random.shuffle(STREETS)];
  const cases = names.slice(COLLEAGUES).map(
    (customer, at): Case => ({
      name: customer,
      email: `${mailboxOf(customer)}@${random.pick(MAIL_HOSTS)}.example`,
      phone: `${random.int(201, 989)}-555-01${at + 2}${random.int(0, 9)}`,
      street: `${random.int(11, 480)} ${streets[at]}`,
      town: faker.location.city(),
      topic: (matters[at] ?? matter).topic,
      complaint: (matters[at] ?? matter).complaint,
      item: items[at] ?? '',
      cents: random.int(24, 480) * 100,
    }),
  );
  return { seed, company, people, cases, stocked: [], records: [] };
}
