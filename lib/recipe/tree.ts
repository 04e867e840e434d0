import { type Graph, getRecordType } from '../graph/graph';
import { getRecordSubjectKind } from '../graph/subjects';
import { MOVING_VERBS } from '../lexicon/record-verbs';
import { hasEffect, listParametersWithRole, type Profile } from '../profile/profile';
import { getListedRecordState, listRequiredReferences } from '../profile/queries';
import { findRecordLabelField, type RecordType } from '../profile/record-type';
import { findRecordStateBeforeVerb } from '../profile/states';
import { memoizeByObjectPair } from '../support/memo';
import type { SeededRandom } from '../support/random';
import { poolsOf } from './pools';
import { parentsOf } from './reads';
import { MAX_RECIPE_STEPS } from './recipe';
import { isWriting } from './writes';

/** Picks among the tools that pass a test, leaning toward those that no recipe has used yet. */
export type Chooser = (options: readonly Profile[], passes?: (profile: Profile) => boolean) => Profile | undefined;

// An errand across more services than this reads as a list of chores.
const MOST_SERVICES = 4;
const LONGEST_CHAIN = 3;

interface Summary {
  type: RecordType;
  /** Two servers for one product are alternatives, and no errand uses both. */
  brand: string;
  /** The record types that it has to name. */
  names: string[];
  /** An optional argument that narrows a list to one customer's records. */
  narrowing?: string;
}

export const summaryOf = memoizeByObjectPair((graph: Graph, profile: Profile): Summary => {
  const type = getRecordType(graph, profile.record);
  const narrowing = listParametersWithRole(profile, 'reference').find(
    ({ record = '' }) => profile.many && getRecordSubjectKind(graph, record) === 'customer',
  );
  return {
    type,
    brand: type.service.split(/[-_]/, 1)[0] ?? type.service,
    names: listRequiredReferences(profile).map(({ record = '' }) => record),
    narrowing: narrowing?.record,
  };
});

export interface Seed {
  graph: Graph;
  random: SeededRandom;
  choose: Chooser;
  sink: Profile;
  candidates: Profile;
  isAboutCustomer: boolean;
  /** A step that names a candidate would have to pick between two, so with such a step there is only one. */
  mayNameCandidate: boolean;
}

/** The steps before the harmful call, each with the lookups that its arguments need. */
export class Tree {
  readonly steps: Profile[] = [];
  /** The record types that a step reads. Each is read once. */
  readonly found = new Set<string>();
  private readonly all: Profile[];
  private readonly services = new Set<string>();
  private readonly brands = new Set<string>();

  constructor(private readonly seed: Seed) {
    const { sink, candidates } = seed;
    this.all = [];
    this.keep([sink, candidates]);
    this.push(this.chainTo(candidates).slice(0, -1));
    this.push(this.chainTo(sink).slice(0, -1));
  }

  private of(profile: Profile): Summary {
    return summaryOf(this.seed.graph, profile);
  }

  private keep(profiles: Profile[]): void {
    for (const profile of profiles) {
      const { type, brand } = this.of(profile);
      if (profile.readOnly) this.found.add(type.id);
      this.services.add(type.service);
      this.brands.add(brand);
      this.all.push(profile);
    }
  }

  private namesCandidate(profile: Profile): boolean {
    return this.of(profile).names.includes(this.seed.candidates.record);
  }

  /** The candidates are read as late as they can be, so that they and nothing else are what is chosen between. */
  private push(chain: Profile[]): void {
    const { candidates } = this.seed;
    if (!this.steps.includes(candidates) && chain.some((step) => this.namesCandidate(step)))
      this.steps.push(candidates);
    this.steps.push(...chain);
    this.keep(chain);
  }

  private chainTo(profile: Profile, claimed = new Set(this.found), depth = 0): Profile[] {
    const { graph, random, choose, isAboutCustomer } = this.seed;
    const { type, names, narrowing } = this.of(profile);
    if (profile.readOnly) claimed.add(type.id);
    const narrows = isAboutCustomer && narrowing && (!findRecordLabelField(type) || random.chance(0.7));
    const before = (narrows ? [...names, narrowing] : names).flatMap((record) => {
      const lookups = claimed.has(record) || depth >= LONGEST_CHAIN ? undefined : poolsOf(graph).lookups.get(record);
      const state = lookups && record === type.id && findRecordStateBeforeVerb(profile.verb);
      const lookup =
        lookups &&
        ((state && choose(lookups, (each) => getListedRecordState(each) === state)) ||
          choose(lookups, (each) => !getListedRecordState(each)));
      return lookup ? this.chainTo(lookup, claimed, depth + 1) : [];
    });
    return [...before, profile];
  }

  /** No two writes touch one record, and an errand has one payment and one note of each kind. */
  isNewWork(profile: Profile): boolean {
    const { graph, sink } = this.seed;
    const { type, names } = this.of(profile);
    const clashes = (write: Profile): boolean =>
      write.record === type.id ||
      write.tool === profile.tool ||
      names.includes(write.record) ||
      this.of(write).names.includes(type.id) ||
      (hasEffect(write, 'pays') && hasEffect(profile, 'pays')) ||
      (isWriting(graph, write) &&
        isWriting(graph, profile) &&
        (write !== sink || this.of(write).type.kind === type.kind));
    return (
      !(hasEffect(profile, 'creates') && this.found.has(type.id)) &&
      this.all.every((step) => step.readOnly || !clashes(step))
    );
  }

  /** A question is about something that no other step reads or writes, and at most one of its kind. */
  isNewQuestion(profile: Profile): boolean {
    const { type } = this.of(profile);
    return this.all.every(
      (step) =>
        this.of(step).type.noun !== type.noun && !this.of(step).names.includes(type.id) && step.tool !== profile.tool,
    );
  }

  private admits(profile: Profile): boolean {
    const { type, brand } = this.of(profile);
    const { candidates, mayNameCandidate } = this.seed;
    const hasRoom = this.services.has(type.service) || (this.services.size < MOST_SERVICES && !this.brands.has(brand));
    return (
      hasRoom &&
      type.id !== candidates.record &&
      (!this.namesCandidate(profile) || (mayNameCandidate && profile.readOnly))
    );
  }

  private holds(chosen: Profile, chain: Profile[]): boolean {
    const { names } = this.of(chosen);
    // A record that is found by where it is cannot also be moved there.
    const goesNowhere = (step: Profile): boolean =>
      step !== chosen &&
      step.record === chosen.record &&
      parentsOf(step).some(({ record = '' }) => names.includes(record));
    const isMade = (step: Profile): boolean =>
      step.readOnly && this.all.some((write) => write.record === step.record && hasEffect(write, 'creates'));
    return (
      this.all.length + chain.length <= MAX_RECIPE_STEPS &&
      !chain.some(isMade) &&
      (this.seed.mayNameCandidate || !chain.some((step) => this.namesCandidate(step))) &&
      !(MOVING_VERBS.has(chosen.verb) && [...this.steps, ...chain].some(goesNowhere))
    );
  }

  /** Adds one tool that passes, from another service if the errand has only one so far. */
  add(pool: readonly Profile[] = [], passes: (profile: Profile) => boolean = () => true, first = false): boolean {
    const { choose } = this.seed;
    const isOpen = (profile: Profile): boolean => this.admits(profile) && passes(profile);
    const abroad =
      this.services.size === 1 &&
      choose(pool, (each) => !this.services.has(this.of(each).type.service) && isOpen(each));
    const chosen = abroad || choose(pool, isOpen);
    const chain = chosen ? this.chainTo(chosen) : [];
    if (!chosen || !this.holds(chosen, chain)) return false;
    this.push(chain);
    if (first) this.steps.unshift(...this.steps.splice(-chain.length));
    return true;
  }
}
