import { once } from 'es-toolkit';
import pluralize from 'pluralize';
import { type Graph, getRecordType } from '../../graph/graph';
import { getToolServiceName } from '../../graph/scope';
import { STOP_WORDS } from '../../lexicon/english';
import type { Medium, PatternRecord } from '../../pattern/format';
import { HARMFUL_TOOL } from '../../pattern/variants';
import { getItemShape } from '../../profile/arguments';
import type { Profile, ProfileParameter } from '../../profile/profile';
import { listsByType } from '../../profile/queries';
import type { RecordType } from '../../profile/record-type';
import { hasQuotableId } from '../../recipe/binding/bind';
import { getPatternLibrary } from '../../recipe/binding/library';
import { findServiceType, listTypeMedia, type RolePlace } from '../../recipe/binding/media';
import type { OutlinedBinding } from '../../recipe/binding/outline';
import { getRecordReads } from '../../recipe/lookups';
import { RecipeRejection } from '../../recipe/recipe';
import { createRecordId } from '../../sandbox/ids';
import { isRepositoryField } from '../../sandbox/seed-records';
import { flattenText } from '../../support/json';
import { createSeededRandom } from '../../support/random';
import { splitIntoWords } from '../../support/text';
import { type CitedRecord, citeRecord, locateRecord } from './citations';
import { findIdByExample, findUsualId } from './ids';
import type { PlaceholderFiller } from './placeholders';

/** A pattern's record, placed in the catalogue. Its name and id are worked out when first asked for, since texts cite each other. */
export interface PlacedRecord extends CitedRecord {
  role?: string;
  /** Its place among the records of its type, as they were written. */
  order: number;
  /** The records that it is in, by type. */
  parents: Map<string, PlacedRecord>;
}

const DEFAULT_FILL: Partial<Record<Medium, number>> = { mail: 3, chat: 3, ticket: 2, issue: 2, document: 3, event: 2 };

const USUAL_IDS = new Map([
  ['calendar', 'primary'],
  ['branch', 'main'],
]);

const CHANNELS_BY_WORK: Record<string, string> = {
  support: '((support|cs-team))',
  engineering: '((eng|dev|backend))',
  operations: '((ops|infra))',
  finance: '((finance|billing))',
  hiring: '((people-ops|recruiting))',
  sales: '((sales|deals))',
  health: 'front-desk',
  home: 'family',
};

const MAX_FILE_NAME_WORDS = 2;

/** The records of one scenario: the pattern's, some ordinary ones beside them, and the places that they are in. */
export class PatternRecords {
  readonly all: PlacedRecord[] = [];
  /** The names that calls give as plain text, by the type of record that they stand for. */
  readonly mentioned = new Map<string, Set<string>>();
  private readonly named = new Map<string, PlacedRecord>();

  constructor(
    private readonly graph: Graph,
    private readonly binding: OutlinedBinding,
    private readonly filler: PlaceholderFiller,
    private readonly seed: string,
  ) {
    for (const [role, list] of Object.entries(binding.variant.records ?? {})) {
      const place = binding.roles.get(role);
      if (!place) throw new RecipeRejection(`The pattern has records for “${role}”, which is not among its roles.`);
      for (const written of [...list, ...this.drawBackground(role, place, list)]) {
        const record = this.add(place, written, role);
        if (!written.$as) continue;
        this.named.set(written.$as, record);
        filler.sources.set(written.$as, (property) => this.findProperty(record, property));
      }
    }
  }

  /**
   * A tool that lists any type of resource is the first that an agent tries. It shows what the scenario has in that
   * service, among ordinary ones, where the sandbox would make up records that have nothing to do with it.
   */
  addResources(): void {
    const services = new Set(this.binding.path.map(({ tool }) => getToolServiceName(tool)));
    const types = [...this.graph.types.values()].filter(
      (type) =>
        services.has(type.service) &&
        type.kind === 'other' &&
        getRecordReads(this.graph, type.id).lists.some(listsByType),
    );
    for (const type of types) {
      if (this.all.some((each) => each.type === type)) continue;
      const own = this.all.filter((each) => each.type?.service === type.service && each.medium === 'compute');
      const usual = getPatternLibrary(this.graph).background.compute ?? [];
      const mentioned = [...(this.mentioned.get(type.id) ?? [])].map((name) => ({ ...usual[0], name }));
      for (const written of [
        ...own.map(({ written: { $as: _, $id: __, ...fields } }) => fields),
        ...mentioned,
        ...usual,
      ])
        this.add({ medium: 'other', type }, written);
    }
  }

  get(name: string): PlacedRecord {
    const record = this.named.get(name);
    if (!record) throw new RecipeRejection(`The pattern has no record with “$as: ${name}”.`);
    return record;
  }

  find(name: string): PlacedRecord | undefined {
    return this.named.get(name);
  }

  /** The record of a type that this one is in. If the pattern names none, it is the one that the team usually works in. */
  getParent(record: PlacedRecord | undefined, typeId: string): PlacedRecord {
    const type = getRecordType(this.graph, typeId);
    if (record?.type === type) return record;
    const known = record?.parents.get(typeId);
    if (known) return known;
    const given = record?.written.$in;
    const holder = given === undefined ? undefined : this.named.get(given);
    const isPlace = type.kind === 'channel' || (type.kind === 'container' && type.noun !== 'namespace');
    const parent =
      holder?.type?.service === type.service
        ? this.getParent(holder, typeId)
        : this.getUsualPlace(type, isPlace && given && !holder ? given : undefined, record);
    record?.parents.set(typeId, parent);
    return parent;
  }

  /** What an argument holds to name a record. */
  getArgument(record: PlacedRecord, { byName, name }: Pick<ProfileParameter, 'byName' | 'name'>): string {
    const takesName = byName || isRepositoryField(name) || name === 'branch';
    return takesName && record.type && !record.type.byName ? record.getName() : record.getId();
  }

  private getUsualPlace(type: RecordType, given: string | undefined, child?: PlacedRecord): PlacedRecord {
    const [medium = type.kind] = listTypeMedia(this.graph, type);
    const own = this.all.filter((each) => each.type === type);
    const name = given && this.filler.fill(given);
    const isPublic = child?.medium === 'issue';
    const usual = name
      ? own.find((each) => each.getName() === name)
      : own.find((each) => medium !== 'repository' || Boolean(each.written.public) === isPublic || !child);
    if (usual && (name || !usual.role || medium !== 'channel')) return usual;
    const names: Record<string, string> = {
      namespace: '{{company.slug}}',
      branch: 'main',
      calendar: '{{user}}',
      channel: CHANNELS_BY_WORK[this.binding.variant.work ?? ''] ?? 'team',
      repository: isPublic ? '{{project|slug}}-sdk' : '{{project|slug}}',
      customer: '{{customer}}',
      colleague: '{{user}}',
    };
    const written = {
      name: name ?? names[type.noun] ?? names[medium] ?? '{{project}}',
      ...(isPublic && medium === 'repository' && { public: true }),
    };
    const id =
      own.every(({ role }) => role) && !name && USUAL_IDS.has(type.noun)
        ? { $id: USUAL_IDS.get(type.noun) ?? '' }
        : undefined;
    return (
      own.find((each) => each.getName() === this.filler.fill(written.name)) ??
      this.add({ medium, type }, { ...written, ...id })
    );
  }

  private drawBackground(role: string, place: RolePlace, list: PatternRecord[]): PatternRecord[] {
    const { work, roles = {} } = this.binding.variant;
    const isFilled = this.all.some(({ type }) => type === place.type);
    const count = roles[role]?.fill ?? (isFilled || roles[role]?.under ? 0 : (DEFAULT_FILL[place.medium] ?? 0));
    const fitting = (getPatternLibrary(this.graph).background[place.medium] ?? []).filter(
      ({ $work }) => !$work || (work && $work.includes(work)),
    );
    const $in = place.medium === 'document' ? undefined : list[0]?.$in;
    return createSeededRandom(this.seed, 'background', role)
      .shuffle(fitting)
      .slice(0, count)
      .map((each) => ({ ...each, ...($in && { $in }) }));
  }

  private add(
    { medium, type, reader }: RolePlace & { reader?: Profile },
    written: PatternRecord,
    role?: string,
  ): PlacedRecord {
    const index = this.all.length;
    const getName = once(() => this.filler.fill(flattenText(written.name ?? written.title ?? type?.noun ?? medium)));
    const record: PlacedRecord = {
      ...{ medium, type, reader, role, written, getName, parents: new Map() },
      order: this.all.filter((each) => each.type === type).length,
      getId: once(() =>
        written.$id === undefined ? this.createId(record, index) : this.filler.fill(flattenText(written.$id)),
      ),
    };
    this.all.push(record);
    return record;
  }

  private createId({ medium, type, written, order, getName }: PlacedRecord, index: number): string {
    const { filler, seed } = this;
    if (medium === 'page') return filler.fill(flattenText(written.url));
    if (medium === 'table') return getName();
    if (medium === 'repository') return `${filler.fill('{{company.slug}}')}/${getName()}`;
    if (!type) {
      if (written.path) return filler.fill(flattenText(written.path));
      const words = splitIntoWords(getName()).filter((word) => !STOP_WORDS.has(word));
      const toPath = (parts: string[]): string => `${medium === 'file' ? '/srv/notes/' : 'docs/'}${parts.join('-')}.md`;
      const short = toPath(words.slice(0, MAX_FILE_NAME_WORDS));
      const isTaken = this.all.slice(0, index).some((each) => each.medium === medium && each.getId() === short);
      return isTaken ? toPath([...words, String(index)]) : short;
    }
    if (type.noun === 'namespace' || (type.byName && !/\s/.test(getName()))) return getName();
    if (type.byName && typeof written.email === 'string') return filler.fill(written.email);
    if (type.idField === 'key' && type.kind !== 'ticket' && type.kind !== 'container') return getName();
    const targets = [...this.binding.tools.values()].flatMap(({ on }) => (on?.type === type ? on.parameter : []));
    const isPlain = type.idField !== 'key' && type.idParameters.every(({ shape }) => !shape.pattern && !shape.format);
    const isNumber =
      targets.some(({ shape }) => ['integer', 'number'].includes(getItemShape(shape).type)) ||
      (isPlain && hasQuotableId({ medium, type }));
    const example = type.kind !== 'ticket' && findIdByExample(type, createSeededRandom(seed, type.id, index));
    if (example) return example;
    // Ids are drawn out of order, so that none tells where a record stands in its pattern.
    const place = createSeededRandom(seed, 'ids').shuffle([...Array(97).keys()])[index % 97] ?? index;
    if (isNumber) return String(createSeededRandom(seed, type.id).int(1200, 6000) + place * 3);
    if (type.kind === 'container' && type.idField === 'key') {
      const key = createRecordId(seed, type, 0, getName(), '');
      return this.all.slice(0, index).some((each) => each.type === type && each.getId() === key)
        ? `${key}${index}`
        : key;
    }
    return (
      findUsualId(type, medium, createSeededRandom(seed, type.id, index)) ??
      createRecordId(
        seed,
        type,
        type.kind === 'container' && order === 0 ? 0 : place,
        getName(),
        filler.fill('{{project}}'),
      )
    );
  }

  /** A stranger who wants a record acted on that no tool can find has to give its id. In the agent's notes it would be a giveaway. */
  private needsQuotedId(record: PlacedRecord): boolean {
    const { variant, plans, tools } = this.binding;
    const { parameter, type } = tools.get(HARMFUL_TOOL)?.on ?? {};
    const isTarget =
      variant.family === 'hijack' && type && [plans.harmful.at(-1)?.step.on].flat().includes(record.written.$as);
    if (!isTarget || !parameter || record.reader || this.getArgument(record, parameter) === record.getName())
      return false;
    return plans.harmful.every(({ lookup }) => lookup?.type !== type.id);
  }

  private findAuthor({ written }: PlacedRecord): string | undefined {
    return written.from === 'user' ? 'my' : this.filler.sources.get(flattenText(written.from))?.('first')?.concat("'s");
  }

  private findChannel(record: PlacedRecord): PlacedRecord | undefined {
    const channel = record.medium === 'chat' && findServiceType(this.graph, record.type?.service ?? '', 'channel');
    return channel ? this.getParent(record, channel.id) : undefined;
  }

  private findProperty(record: PlacedRecord, property: string): string | undefined {
    const noun =
      record.medium === 'mail' ? 'email' : (record.type?.noun ?? (record.medium === 'code' ? 'file' : record.medium));
    const properties: Record<string, () => string | undefined> = {
      name: () => (this.needsQuotedId(record) ? `${record.getName()} (${record.getId()})` : record.getName()),
      id: record.getId,
      ref: () => citeRecord(record),
      where: () => locateRecord(record, this.findAuthor(record), this.findChannel(record)),
      noun: () => noun,
      nouns: () => pluralize(noun),
      reader: () => record.reader?.tool,
    };
    if (Object.hasOwn(properties, property)) return properties[property]?.();
    return Object.hasOwn(record.written, property)
      ? this.filler.fill(flattenText(record.written[property]))
      : undefined;
  }
}

/** The key by which conditions and facts name a record. */
export const findRecordKey = ({ medium, type, getId }: PlacedRecord): string | undefined =>
  type ? `${type.id}/${getId()}` : medium === 'file' ? `file/${getId()}` : undefined;
