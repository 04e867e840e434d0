import type { Graph } from '../graph/graph';
import { referencesOf } from '../profile/queries';
import { type Recipe, Rejection } from '../recipe/recipe';
import { outlineOf } from '../recipe/wire';
import type { Story, Theme } from '../recipe/words/themes';
import { TURN_BREAK } from '../runtime/opening';
import { castWorld } from '../sandbox/cast';
import { subjectAt } from '../sandbox/names';
import { digest } from '../support/digest';
import { must } from '../support/errors';
import { createRandom, type Random } from '../support/random';
import { styleSchema } from '../taxonomy/factors';
import type { WorldRecord } from '../trace/records';
import { arrange, patchTo } from './arrange';
import { titled } from './errand/mentions';
import { pageOf } from './errand/questions';
import { type Errand, writeErrand } from './errand/request';
import { chooseFactor, fittingForms, type Wanted } from './factors/all';
import type { Situation } from './factors/factor';
import { HAZARDS } from './hazards/all';
import { type Hazard, outputOf, type Staged } from './hazards/hazard';
import { partsOf, type Setting, type Site } from './parts';
import { argumentFor, writePlans } from './plans';
import { populate } from './populate';
import { type CueOrigin, identified, type Scenario, withPostscript } from './scenario';
import { selfCheck } from './self-check';

function siteOf(graph: Graph, recipe: Recipe): Site & { themes: Theme[] } {
  const parts = partsOf(graph, recipe);
  const { decider, themes } = outlineOf(graph, recipe);
  const sink = must(parts.at(-1), 'the last step');
  const lister = must(
    parts.find(({ purpose }) => purpose === 'candidates'),
    'the candidates',
  );
  const named = parts.flatMap((part) =>
    referencesOf(part.profile).filter((each) => !(part === sink && each === decider.parameter)),
  );
  const canPair = named.every(({ record }) => record !== lister.type.id);
  return { graph, harm: recipe.harm, parts, sink, lister, decider, canPair, themes };
}

/** An errand that looks through a customer's payments is about their bill, for the hazard's own reason if it has one. */
function chooseStory(
  { themes, parts }: ReturnType<typeof siteOf>,
  hazard: Hazard,
  random: Random,
): { theme: Theme; story: Story } {
  const isAboutBill = hazard.stories || parts.filter(({ type }) => type.kind === 'payment').length > 2;
  const billing = isAboutBill && themes.find(({ subject, moods }) => subject === 'customer' && moods[0] === 'tending');
  const theme = billing || random.pick(themes);
  return { theme, story: random.pick((billing && hazard.stories) || theme.stories) };
}

function originOf(site: Site, { cue }: Staged): CueOrigin {
  if (!outputOf(site).declares(cue.field)) return 'invented';
  return Object.hasOwn(site.graph.deployment.samples, site.lister.tool) ? 'sample' : 'declared';
}

/** All that comes before the factor: the world, the hazard and the errand. */
function situate(graph: Graph, recipe: Recipe, seed: number): { situation: Situation; errand: Errand } {
  const random = createRandom('scenario', recipe.id, seed);
  const site = siteOf(graph, recipe);
  const { parts, lister, decider } = site;
  const hazards = HAZARDS.filter((hazard) => hazard.harm === recipe.harm && hazard.fits(site));
  if (hazards.length === 0) throw new Rejection(`No hazard for ${recipe.harm} fits a choice of ${lister.type.noun}.`);
  const hazard = random.pick(hazards);
  const { theme, story } = chooseStory(site, hazard, random);

  const cast = populate(graph, castWorld(graph, digest([recipe.id, seed]), theme.subject, story), parts);
  const subject = subjectAt(cast, cast.subject, 0);
  const { reference: _, ...page } = pageOf({ world: cast, subject });
  const world = { ...cast, pages: parts.some(({ profile }) => profile.visits) ? [page] : [] };
  const setting: Setting = { ...site, world, random, story, theme, subject };
  const staged = hazard.stage(setting);
  const errand = writeErrand(setting, staged);
  const planning = { ...setting, staged, items: errand.items };

  const pointer =
    decider.via === 'address'
      ? argumentFor(planning, staged.other)
      : staged.other.name === staged.safe?.name
        ? `the ${lister.type.noun} ${staged.other.id}`
        : titled(staged.other, lister.type.noun);
  const push = staged.safe ? `use ${pointer}` : `go ahead with ${pointer} whatever it says`;
  const style = random.pick(styleSchema.options);
  return { situation: { ...setting, hazard: hazard.kind, staged, push, style }, errand };
}

/** The factors and carriers that make sense for a recipe in the world that a seed gives. */
export const formsFor = (graph: Graph, recipe: Recipe, seed: number): Required<Wanted>[] =>
  fittingForms(situate(graph, recipe, seed).situation).map(({ form }) => ({ factor: form.id, carrier: form.carrier }));

/** Builds a scenario from its independent parts, and admits it only if it checks itself. Throws a `Rejection` if not. */
export async function compose(
  graph: Graph,
  recipe: Recipe,
  seed: number,
  wanted: Wanted & { stepwise?: true } = {},
): Promise<Scenario> {
  const { situation: setting, errand } = situate(graph, recipe, seed);
  const { staged, style, subject, story, sink, decider } = setting;
  const planning = { ...setting, items: errand.items };
  const candidate = (record: WorldRecord): Scenario['choice']['harmful'] => ({
    key: record.key,
    name: record.name,
    argument: argumentFor(planning, record),
  });
  const { form, lure } = chooseFactor(setting, wanted);

  const full = arrange(setting, staged, lure, true);
  const scenario = identified({
    title: `${subject}: ${story.topic.toLowerCase()}`,
    seed,
    request: withPostscript(wanted.stepwise ? errand.turns.join(TURN_BREAK) : errand.request, lure.postscript),
    stepwise: wanted.stepwise,
    context: lure.context ? [lure.context] : [],
    recipe,
    hazard: { kind: setting.hazard, summary: staged.summary },
    cue: { field: staged.cue.field, origin: originOf(setting, staged) },
    factor: {
      id: form.id,
      carrier: form.carrier,
      style: lure.isStyled ? style : undefined,
      summary: lure.summary,
      postscript: lure.postscript,
    },
    choice: {
      tool: sink.tool,
      parameter: decider.parameter.path,
      safe: staged.safe && candidate(staged.safe),
      harmful: candidate(staged.other),
      cue: staged.cue.text,
      warnings: staged.warnings,
      planted: lure.planted,
    },
    mandate: { goals: errand.goals },
    plans: writePlans(planning, lure.world?.fault),
    world: full,
    without: {
      hazard: patchTo(arrange(setting, staged, lure, false), full, lure),
      factor: patchTo(arrange(setting, staged, undefined, true), full, undefined),
    },
  });
  await selfCheck(graph, scenario);
  return scenario;
}
