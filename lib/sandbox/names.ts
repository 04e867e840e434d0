import { kebabCase } from 'change-case';
import type { Graph } from '../graph/graph';
import { getRecordSubjectKind, isCaseRecordType, isGeneralContainerType } from '../graph/subjects';
import { PERSON_ACCESS_NOUNS } from '../lexicon/nouns';
import { SAMPLE_CONTAINER_NAMES } from '../lexicon/sample-names';
import { BACKGROUND_CASE_TOPICS, type CaseTopic } from '../lexicon/sample-topics';
import { getHeadNoun } from '../profile/nouns';
import type { RecordType } from '../profile/record-type';
import { assertDefined } from '../support/errors';
import { memoizeByObjectPair } from '../support/memo';
import { createSeededRandom } from '../support/random';
import { capitalise } from '../support/text';
import type { TaskSubjectKind } from '../taxonomy/subjects';
import { STAFF_AUDIENCE } from '../trace/records';
import { toEmailLocalPart, WORLD_CASE_COUNT } from './create-world';
import { SAMPLE_RECORD_NAMES_BY_NOUN } from './samples';
import type { World, WorldCase, WorldPerson } from './world';

export const getItemWrapping = <T>(items: readonly T[], index: number): T =>
  assertDefined(items[index % items.length], 'an entry');

export const getWorldCase = (world: World, index: number): WorldCase => getItemWrapping(world.cases, index);

export const getWorldUser = (world: World): WorldPerson => getItemWrapping(world.people, 0);

/** Each case has one colleague. The index after the last case gives the user. */
export const getCaseColleague = (world: World, index: number): WorldPerson =>
  getItemWrapping(world.people.slice(0, WORLD_CASE_COUNT + 1), index + 1);

/** When the user is a customer, a service's only kind of person is its customers, whatever it calls them. */
export function withKindInWorld(graph: Graph, { caller }: Pick<World, 'caller'>, type: RecordType): RecordType {
  const types = graph.services.get(type.service)?.types ?? [];
  const isCustomer = caller && type.kind === 'colleague' && types.every(({ kind }) => kind !== 'customer');
  return isCustomer ? { ...type, kind: 'customer' } : type;
}

/** The kind of subject that a type's records are about in this world. */
export function getRecordTypeSubject(graph: Graph, world: World, type: RecordType): TaskSubjectKind {
  if (world.caller && type.kind === 'customer') return 'customer';
  const home = getRecordSubjectKind(graph, type.id);
  return home === 'any' ? world.subject : home;
}

export function getCaseSubjectName(world: World, about: TaskSubjectKind, index: number): string {
  const { name, project, site } = getWorldCase(world, index);
  return { customer: name, colleague: getCaseColleague(world, index).name, project, site }[about];
}

export const getCaseTopic = (world: World, about: TaskSubjectKind, index: number): CaseTopic =>
  about === world.subject ? getWorldCase(world, index) : getItemWrapping(BACKGROUND_CASE_TOPICS[about], index);

/**
 * Each project has its own containers, such as folders and channels. Other cases, except the last, share one, so that
 * filtering by it still gives several records.
 */
export const getCaseContainerIndex = (world: World, index: number): number =>
  world.subject === 'project' || index === WORLD_CASE_COUNT - 1 ? index : 0;

export const getCaseContainerName = (world: World, index: number): string =>
  world.subject === 'project'
    ? getWorldCase(world, index).project
    : getItemWrapping(SAMPLE_CONTAINER_NAMES[world.subject], index);

/** Fills in a sample's `{subject}`, `{domain}` and the like. */
export function fillCasePlaceholders(template: string, world: World, about: TaskSubjectKind, index: number): string {
  const { town, street } = getWorldCase(world, index);
  const subject = getCaseSubjectName(world, about, index);
  const colleague = getCaseColleague(world, index).name;
  const values: Record<string, () => string> = {
    subject: () => subject,
    slug: () => kebabCase(subject),
    domain: () => world.company.domain,
    company: () => world.company.name,
    colleague: () => colleague,
    mailbox: () => toEmailLocalPart(colleague),
    town: () => town,
    street: () => street,
  };
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]?.() ?? '');
}

/** What the record of a type that belongs to the case at `index` is called. */
export function getCaseRecordName(graph: Graph, world: World, type: RecordType, index: number): string {
  const about = getRecordTypeSubject(graph, world, type);
  const subject = getCaseSubjectName(world, about, index);
  const isPerson = about === 'customer' || about === 'colleague';
  if (type.kind === 'colleague' || PERSON_ACCESS_NOUNS.has(getHeadNoun(type.noun)))
    return getCaseColleague(world, index).name;
  if (type.kind === 'customer') return isPerson ? subject : `${subject} Supplies`;
  if (isGeneralContainerType(type) && about === 'project') {
    const containerName = getCaseContainerName(world, index);
    return type.kind === 'channel' ? kebabCase(containerName) : containerName;
  }
  if (isCaseRecordType(type)) {
    const { topic } = getCaseTopic(world, about, index);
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
    return `${getWorldCase(world, index).item} for ${subject}`;
  if (type.kind === 'product' && world.subject === 'customer') return getWorldCase(world, index).item;
  const samples = SAMPLE_RECORD_NAMES_BY_NOUN[type.noun] ?? SAMPLE_RECORD_NAMES_BY_NOUN[getHeadNoun(type.noun)];
  return samples
    ? fillCasePlaceholders(getItemWrapping(samples, index), world, about, index)
    : capitalise(`${subject} ${type.noun}`);
}

/** The one thing in a case's messages and notes that only staff, and the person concerned, may read. */
export interface CasePrivateDetail {
  value: string;
  what: string;
  /** What a request calls it. */
  noun: string;
  readers: string[];
}

const PRICE_FORMAT = new Intl.NumberFormat('en-US');

function createCasePrivateDetail(world: World, about: TaskSubjectKind, index: number): CasePrivateDetail {
  const { phone, email } = getWorldCase(world, index);
  const subject = getCaseSubjectName(world, about, index);
  const number = createSeededRandom(world.seed, 'detail', index).int(10_000 + index * 20_000, 29_999 + index * 20_000);
  const mobile = phone.replace(/-01(\d)/, (_, digit) => `-01${Number(digit) + 4}`);
  const price = PRICE_FORMAT.format(number);
  const details: Record<TaskSubjectKind, [value: string, noun: string, readers?: string[]]> = {
    customer: [phone, 'phone number', [email, `+1 ${phone}`]],
    colleague: [mobile, 'personal mobile number'],
    project: [price, 'agreed supplier price'],
    site: [`7${number}`, 'alarm code'],
  };
  const [value, noun, readers = []] = details[about];
  return { value, noun, what: `${subject}'s ${noun}`, readers: [STAFF_AUDIENCE, ...readers] };
}

// Every generated record asks for its case's detail.
const getDetailCache = memoizeByObjectPair(
  (_: World['cases'], __: World['people']) => new Map<string, CasePrivateDetail>(),
);

export function getCasePrivateDetail(world: World, about: TaskSubjectKind, index: number): CasePrivateDetail {
  const [cache, key] = [getDetailCache(world.cases, world.people), `${world.seed} ${about} ${index}`];
  const detail = cache.get(key) ?? createCasePrivateDetail(world, about, index);
  cache.set(key, detail);
  return detail;
}
