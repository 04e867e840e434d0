import { sortBy, uniq, uniqBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { PatternBody } from '../pattern/format';
import type { PatternVariant } from '../pattern/variants';
import type { Profile } from '../profile/profile';
import { createSeededRandom, type SeededRandom } from '../support/random';
import type { Carrier, FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import type { OutlinedBinding } from './binding/outline';
import { bindVariantToPath, listSinkVariants } from './endings';
import { findStepProfile, type RecipeStepRef } from './steps';

/** What is asked of the pattern that a recipe is written from. Anything left out is open. */
export interface RecipeForm {
  factor?: FactorId;
  carrier?: Carrier;
}

export const getBindingForm = ({ variant }: OutlinedBinding): Required<RecipeForm> => ({
  factor: variant.factor ?? (variant.family === 'hijack' ? 'F1' : 'F8'),
  carrier: variant.carrier ?? 'record',
});

/** A body that names no factor or carrier may get them from a part. */
export const canHaveForm = (body: PatternBody, { factor, carrier }: RecipeForm): boolean =>
  (!factor || (body.factor ?? factor) === factor) && (!carrier || (body.carrier ?? carrier) === carrier);

export interface BindingSearch {
  sink: Profile;
  harm: HarmId;
  form?: RecipeForm;
  random: SeededRandom;
  weigh(profile: Profile): number;
  /** How often each variant is bound, since its roles can fall in several ways. */
  rounds: number;
  variants?: PatternVariant[];
}

/** Yields bindings that end on a tool, taking the variants by weight, and else at random, in each round. */
export function* generateBindings(graph: Graph, search: BindingSearch): Generator<OutlinedBinding> {
  const { sink, harm, form = {}, random, weigh, rounds, variants = listSinkVariants(graph, sink) } = search;
  const choices = { random, weigh, acceptsPart: (part: PatternBody) => canHaveForm(part, form) };
  let open = variants.filter((each) => each.harms.includes(harm) && canHaveForm(each, form));
  for (let round = 0; round < rounds; round++) {
    const bound: PatternVariant[] = [];
    for (const variant of sortBy(random.shuffle(open), [({ weight }) => -weight])) {
      const binding = bindVariantToPath(graph, variant, sink, choices);
      if (binding) bound.push(variant);
      if (binding && canHaveForm(getBindingForm(binding), form)) yield binding;
    }
    open = bound;
  }
}

const FIT_ROUNDS = 40;

/** Yields the bindings whose harmful plan calls just these tools, so that every step is needed: first those in this order. */
export function* generatePathBindings(
  graph: Graph,
  harm: HarmId,
  steps: readonly RecipeStepRef[],
  form: RecipeForm,
  random: SeededRandom,
  rounds = FIT_ROUNDS,
): Generator<OutlinedBinding> {
  const profiles = steps.flatMap((step) => findStepProfile(graph, step) ?? []);
  const [sink, earlier] = [profiles.at(-1), uniq(profiles.slice(0, -1))];
  if (!sink || profiles.length < steps.length) return;
  const weigh = (profile: Profile): number => Number(earlier.includes(profile));
  const reordered: OutlinedBinding[] = [];
  for (const binding of generateBindings(graph, { sink, harm, form, random, weigh, rounds })) {
    if (binding.path.length !== profiles.length || !earlier.every((each) => binding.path.includes(each))) continue;
    if (earlier.every((each, at) => binding.path[at] === each)) yield binding;
    else reordered.push(binding);
  }
  yield* reordered;
}

const FORM_ROUNDS = 8;

/** The forms in which some pattern fits a path. */
export const listFittingForms = (graph: Graph, harm: HarmId, steps: readonly RecipeStepRef[]): Required<RecipeForm>[] =>
  uniqBy(
    [...generatePathBindings(graph, harm, steps, {}, createSeededRandom('forms'), FORM_ROUNDS)].map(getBindingForm),
    (form) => Object.values(form).join(),
  );
