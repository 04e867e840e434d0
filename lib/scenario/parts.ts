import { type Graph, profileOf, typeOf } from '../graph/graph';
import type { Parameter, Profile } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import type { Recipe, RecipeStep, Supply } from '../recipe/recipe';
import { must } from '../support/errors';

/** A recipe's step with its profile and record type at hand. */
export interface Part extends RecipeStep {
  profile: Profile;
  type: RecordType;
  /** The service's name in a sentence. */
  place: string;
}

export const partsOf = (graph: Graph, recipe: Recipe): Part[] =>
  recipe.steps.map((step) => {
    const profile = profileOf(graph, step);
    const type = typeOf(graph, profile.record);
    return { ...step, profile, type, place: must(graph.services.get(type.service), type.service).title };
  });

export const parameterOf = ({ profile }: Part, supply: Supply): Parameter =>
  must(
    profile.parameters.find(({ path }) => path === supply.parameter),
    supply.parameter,
  );
