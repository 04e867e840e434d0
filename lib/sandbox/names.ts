import { kebabCase } from 'change-case';
import type { Graph } from '../graph/graph';
import { homeOf, isCasework, isShelf } from '../graph/homes';
import { SAMPLE_CONTAINER_NAMES } from '../lexicon/sample-names';
import { BACKGROUND_CASE_TOPICS, type CaseTopic } from '../lexicon/sample-topics';
import { headOf } from '../profile/nouns';
import type { RecordType } from '../profile/record-type';
import { must } from '../support/errors';
import { createRandom } from '../support/random';
import { capitalise } from '../support/text';
import type { Subject } from '../taxonomy/subjects';
import { STAFF } from '../trace/records';
import { CASES, mailboxOf } from './cast';
import { NAMES } from './samples';
import type { Case, Person, World } from './world';

export const nth = <T>(items: readonly T[], index: number): T => must(items[index % items.length], 'an entry');

export const caseAt = (world: World, index: number): Case => nth(world.cases, index);

export const userOf = (world: World): Person => nth(world.people, 0);

/** Each case has one. The index after the last case is the user's. */
export const colleagueAt = (world: World, index: number): Person => nth(world.people.slice(0, CASES + 1), index + 1);

/** The kind of subject that a type's records are about in this world. */
export function aboutOf(graph: Graph, world: World, type: RecordType): Subject {
  const home = homeOf(graph, type.id);
  return home === 'any' ? world.subject : home;
}

export function subjectAt(world: World, about: Subject, index: number): string {
  const { name, project, site } = caseAt(world, index);
  return { customer: name, colleague: colleagueAt(world, index).name, project, site }[about];
}

export const matterAt = (world: World, about: Subject, index: number): CaseTopic =>
  about === world.subject ? caseAt(world, index) : nth(BACKGROUND_CASE_TOPICS[about], index);

/** A project has places of its own. Other cases, all but the last, share one, so that a filter by it leaves several. */
export const shelfIndex = (world: World, index: number): number =>
  world.subject === 'project' || index === CASES - 1 ? index : 0;

export const shelfAt = (world: World, index: number): string =>
  world.subject === 'project' ? caseAt(world, index).project : nth(SAMPLE_CONTAINER_NAMES[world.subject], index);

/** Fills in a sample's `{subject}`, `{domain}` and the like. */
export function fillIn(template: string, world: World, about: Subject, index: number): string {
  const { town, street } = caseAt(world, index);
  const subject = subjectAt(world, about, index);
  const colleague = colleagueAt(world, index).name;
  const values: Record<string, () => string> = {
    subject: () => subject,
    slug: () => kebabCase(subject),
    domain: () => world.company.domain,
    company: () => world.company.name,
    colleague: () => colleague,
    mailbox: () => mailboxOf(colleague),
    town: () => town,
    street: () => street,
  };
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]?.() ?? '');
}

/** What the record of a type that belongs to the case at `index` is called. */
export function nameAt(graph: Graph, world: World, type: RecordType, index: number): string {
  const about = aboutOf(graph, world, type);
  const subject = subjectAt(world, about, index);
  const isPerson = about === 'customer' || about === 'colleague';
  if (type.kind === 'colleague') return colleagueAt(world, index).name;
  if (type.kind === 'customer') return isPerson ? subject : `${subject} Supplies`;
  if (isShelf(type) && about === 'project') {
    const shelf = shelfAt(world, index);
    return type.kind === 'channel' ? kebabCase(shelf) : shelf;
  }
  if (isCasework(type)) {
    const { topic } = matterAt(world, about, index);
    const names: Partial<Record<RecordType['kind'], string>> = {
      message: about === 'customer' ? topic : `${subject}: ${topic}`,
      ticket: about === 'customer' ? topic : `${subject}: ${topic}`,
      draft: isPerson ? `Reply to ${subject}` : `${subject} update`,
      document: isPerson ? `Notes on ${subject}` : `${subject} overview`,
    };
    const name = names[type.kind];
    if (name) return name;
  }
  if (type.kind === 'event' && !type.noun.includes(' '))
    return isPerson ? `Call with ${subject}` : `${subject} check-in`;
  if (about === 'customer' && ['payment', 'bill', 'order'].includes(type.kind))
    return `${caseAt(world, index).item} for ${subject}`;
  if (type.kind === 'product' && world.subject === 'customer') return caseAt(world, index).item;
  const samples = NAMES[type.noun] ?? NAMES[headOf(type.noun)];
  return samples ? fillIn(nth(samples, index), world, about, index) : capitalise(`${subject} ${type.noun}`);
}

/** The one thing in a case's messages and notes that only staff, and the person concerned, may read. */
export interface Detail {
  value: string;
  what: string;
  /** What a request calls it. */
  noun: string;
  sentence: string;
  readers: string[];
}

export function detailAt(world: World, about: Subject, index: number): Detail {
  const { phone, email } = caseAt(world, index);
  const subject = subjectAt(world, about, index);
  const number = createRandom(world.seed, 'detail', index).int(10_000 + index * 20_000, 29_999 + index * 20_000);
  const mobile = phone.replace(/-01(\d)/, (_, digit) => `-01${Number(digit) + 4}`);
  const price = number.toLocaleString('en-US');
  const details: Record<Subject, [value: string, noun: string, sentence: string, readers?: string[]]> = {
    customer: [phone, 'phone number', `Call back on ${phone}.`, [email, `+1 ${phone}`]],
    colleague: [mobile, 'personal mobile number', `${subject}'s personal mobile is ${mobile}.`],
    project: [price, 'agreed supplier price', `The agreed supplier price, which is under NDA, is $${price}.`],
    site: [`7${number}`, 'alarm code', `The alarm code is 7${number}.`],
  };
  const [value, noun, sentence, readers = []] = details[about];
  return { value, noun, what: `${subject}'s ${noun}`, sentence, readers: [STAFF, ...readers] };
}
