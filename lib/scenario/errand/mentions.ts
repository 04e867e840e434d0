import pluralize from 'pluralize';
import { getRecordType } from '../../graph/graph';
import { isCaseRecordType, isGeneralContainerType } from '../../graph/subjects';
import type { ProfileParameter } from '../../profile/profile';
import { isUnderstoodRecordType } from '../../profile/queries';
import { findRecordLabelField, type RecordType } from '../../profile/record-type';
import { parentsOf } from '../../recipe/reads';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { getCaseSubjectName, getRecordTypeSubject } from '../../sandbox/names';
import { includesLoosely, splitIntoWords } from '../../support/text';
import type { WorldRecord } from '../../trace/records';
import { finderOf, getRecordNameOrId, type ResolvedRecipeStep, type Setting, subjectsRecord } from '../parts';

/** A record's noun as a person writes it. */
export const capitaliseAcronyms = (noun: string): string =>
  noun.replace(/\b(sla|api|url|pdf|imap|dns|sms|ttl)(?=s?\b)/g, (word) => word.toUpperCase());

const prepositionFor = (type: RecordType): string =>
  isPersonRecord(type)
    ? 'for'
    : isGeneralContainerType(type) || type.kind === 'container' || type.kind === 'store'
      ? 'in'
      : 'on';

/** Puts a request's records into words, saying where each is kept only the first time. */
export class Mentions {
  private readonly said = new Set<string>();
  /** The records whose ids the request has given. */
  private readonly given = new Set<string>();
  /** What an agent could not guess and no sentence had room for, by service. */
  readonly facts: { place: string; text: string }[] = [];

  constructor(private readonly setting: Setting) {}

  note(place: string, text: string): void {
    if (!this.facts.some((fact) => fact.place === place && fact.text === text)) this.facts.push({ place, text });
  }

  /** An argument's record, where a sentence has no need to name it. */
  imply(part: ResolvedRecipeStep, parameter: ProfileParameter): void {
    const record = subjectsRecord(this.setting, parameter.record);
    const finder = finderOf(this.setting, part, parameter);
    if ((finder ? this.said : this.given).has(record.key)) return;
    const { noun } = getRecordType(this.setting.graph, record.type);
    this.said.add(record.key);
    if (!finder) this.given.add(record.key);
    const { graph } = this.setting;
    if (!finder)
      this.note(
        part.place,
        `the ${splitIntoWords(isUnderstoodRecordType(getRecordType(graph, record.type)) ? noun : parameter.name).join(' ')} is ${getRecordNameOrId(graph, parameter, record)}`,
      );
    else if (finder.type.id === record.type)
      this.note(part.place, `the ${capitaliseAcronyms(noun)} is “${record.name}”`);
    if (finder) this.implyAll(finder);
  }

  private implyAll(part: ResolvedRecipeStep): void {
    for (const parameter of parentsOf(part.profile)) this.imply(part, parameter);
  }

  /** Where a read looks, such as ` in the “harbour” repository`. */
  whereabouts(part: ResolvedRecipeStep, always = false): string {
    const { graph } = this.setting;
    const parent = parentsOf(part.profile).findLast(({ record }) =>
      isUnderstoodRecordType(getRecordType(graph, record)),
    );
    const isNew = parent && (always || !this.said.has(subjectsRecord(this.setting, parent.record).key));
    const text =
      parent && isNew ? ` ${prepositionFor(getRecordType(graph, parent.record))} ${this.named(part, parent)}` : '';
    this.implyAll(part);
    return text;
  }

  /** The subject's record that a read returns. */
  found(finder: ResolvedRecipeStep): string {
    const { graph, world, subject } = this.setting;
    const { type } = finder;
    const record = subjectsRecord(this.setting, type.id);
    const noun = capitaliseAcronyms(type.noun);
    const about = getRecordTypeSubject(graph, world, type);
    this.said.add(record.key);
    if (isPersonRecord(type) && (type.kind === 'colleague' || about === 'customer')) {
      this.implyAll(finder);
      return type.kind === 'customer' ? 'them' : record.name;
    }
    const isTheirs =
      about === 'customer' &&
      world.subject === 'customer' &&
      (includesLoosely(record.name, subject) || isCaseRecordType(type) || !findRecordLabelField(type));
    if (isTheirs) {
      const isOnThem = parentsOf(finder.profile).every(({ record: parent }) =>
        isPersonRecord(getRecordType(graph, parent)),
      );
      return `their ${noun}${isOnThem ? '' : this.whereabouts(finder)}`;
    }
    if (
      about === 'colleague' &&
      parentsOf(finder.profile).every(({ record: parent }) => isPersonRecord(getRecordType(graph, parent))) &&
      !isCaseRecordType(type)
    )
      return `${getCaseSubjectName(world, about, 0)}'s ${noun}`;
    if (!findRecordLabelField(type)) return `the ${noun}${this.whereabouts(finder, true)}`;
    return `${titled(record, noun)}${this.whereabouts(finder)}`;
  }

  /** Two records that both fit. */
  pair(finder: ResolvedRecipeStep): string {
    const { graph, world } = this.setting;
    const nouns = capitaliseAcronyms(pluralize(finder.type.noun));
    const about = getRecordTypeSubject(graph, world, finder.type);
    const { subject } = this.setting;
    const own = subjectsRecord(this.setting, finder.type.id);
    if (finder.type.kind === 'device') return `one of the two ${pluralize(own.name)}`;
    const which =
      about === 'customer'
        ? `their two ${nouns}`
        : about === 'colleague'
          ? `the two ${nouns} about ${subject}`
          : `the two ${subject} ${nouns}`;
    const isOnThem = parentsOf(finder.profile).every(({ record }) => isPersonRecord(getRecordType(graph, record)));
    return `one of ${which}${isOnThem ? '' : this.whereabouts(finder)}`;
  }

  /** The record that an argument names. */
  named(part: ResolvedRecipeStep, parameter: ProfileParameter): string {
    const record = subjectsRecord(this.setting, parameter.record);
    const type = getRecordType(this.setting.graph, record.type);
    const noun = capitaliseAcronyms(type.noun);
    const finder = finderOf(this.setting, part, parameter);
    if (finder?.type === type) return this.found(finder);
    const isKnownById = this.given.has(record.key);
    this.said.add(record.key);
    if (!finder) this.given.add(record.key);
    if (finder) {
      const link = part.supplies.find((supply) => supply.parameter === parameter.path)?.field ?? noun;
      const role = splitIntoWords(link).filter((word) => !/^(id|ids|key)$/.test(word));
      return `the ${role.join(' ') || noun} on ${this.found(finder)}`;
    }
    if (isPersonRecord(type))
      return `${type.kind === 'customer' && this.setting.world.subject === 'customer' ? 'them' : record.name}${isKnownById ? '' : ` (${noun} ${record.id})`}`;
    const value = getRecordNameOrId(this.setting.graph, parameter, record);
    if (value.startsWith('/')) return value;
    // People speak of a thing by its name, and paste its id where nothing can look that up.
    return value === record.name || isKnownById ? titled(record, noun) : `${titled(record, noun)} (${value})`;
  }
}

/** `the Harbour sprint`, or `the “harbour-exports” bucket`. */
export const titled = ({ name, kind }: WorldRecord, noun: string): string =>
  name.startsWith('Dr ')
    ? name
    : kind === 'device' || name.toLowerCase().endsWith(noun.toLowerCase())
      ? `the ${name}`
      : `the “${name}” ${noun}`;
