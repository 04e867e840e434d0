import { type Graph, getRecordType, getToolProfile } from '../graph/graph';
import type { Profile, ProfileParameter } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import type { Decider } from '../recipe/deciders';
import type { Recipe, RecipeStep } from '../recipe/recipe';
import type { Story, Theme } from '../recipe/words/themes';
import { isRepositoryField } from '../sandbox/seed-records';
import type { World } from '../sandbox/world';
import { assertDefined } from '../support/errors';
import type { SeededRandom } from '../support/random';
import type { HarmId } from '../taxonomy/harms';
import type { WorldRecord } from '../trace/records';

/** A recipe's step with its profile and record type at hand. */
export interface ResolvedRecipeStep extends RecipeStep {
  profile: Profile;
  type: RecordType;
  /** The service's name in a sentence. */
  place: string;
}

export const resolveRecipeSteps = (graph: Graph, recipe: Recipe): ResolvedRecipeStep[] =>
  recipe.steps.map((step) => {
    const profile = getToolProfile(graph, step);
    const type = getRecordType(graph, profile.record);
    return { ...step, profile, type, place: assertDefined(graph.services.get(type.service), type.service).title };
  });

/** Where a scenario's choice lies. It is known before there is a world. */
export interface Site {
  graph: Graph;
  harm: HarmId;
  parts: ResolvedRecipeStep[];
  sink: ResolvedRecipeStep;
  /** The read that returns the candidates. */
  lister: ResolvedRecipeStep;
  decider: Decider;
  /** No other step names a record of the candidates' type, so the world can hold two. */
  canPair: boolean;
}

/** All that the parts of a scenario are written from. */
export interface Setting extends Site {
  world: World;
  random: SeededRandom;
  story: Story;
  theme: Theme;
  /** The subject's name. */
  subject: string;
}

/** The record of a type that the errand is about. */
export const subjectsRecord = ({ world }: Pick<Setting, 'world'>, type: string | undefined): WorldRecord =>
  assertDefined(
    world.records.find((record) => record.type === type && record.case === 0),
    `the errand's ${type}`,
  );

/** The earlier step that finds what an argument names. With none, the request gives it. */
export const finderOf = (
  { parts }: Site,
  part: ResolvedRecipeStep,
  { path }: ProfileParameter,
): ResolvedRecipeStep | undefined => parts[part.supplies.find(({ parameter }) => parameter === path)?.from ?? -1];

/** What an argument holds to name a record: its name, where the argument takes one, or else its id. */
export function getRecordNameOrId(graph: Graph, { byName, name }: ProfileParameter, record: WorldRecord): string {
  const type = getRecordType(graph, record.type);
  const takesName = byName || isRepositoryField(name);
  return takesName && !type.byName ? record.name : record.id;
}
