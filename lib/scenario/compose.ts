import type { Graph } from '../graph/graph';
import { decidingParameter } from '../profile/profile';
import { CORRESPONDENCE } from '../profile/record-type';
import { type Recipe, Rejection } from '../recipe/recipe';
import { castWorld } from '../sandbox/cast';
import { caseAt } from '../sandbox/names';
import { makeRecord } from '../sandbox/stock';
import type { World } from '../sandbox/world';
import { digest } from '../support/digest';
import { must } from '../support/errors';
import { createRandom } from '../support/random';
import type { FactorId } from '../taxonomy/factors';
import { writeErrand } from './errand';
import { FACTORS, type Factor, type Lure, type Situation } from './factors';
import { HAZARDS } from './hazards/all';
import { type Setting, type Site, type Staged, withFields } from './hazards/hazard';
import { BILLING } from './matters';
import { type Part, partsOf } from './parts';
import { argumentFor, writePlans } from './plans';
import { populate } from './populate';
import type { Patch, Scenario } from './scenario';
import { selfCheck } from './self-check';
import { itemsOf } from './summary';

function siteOf(parts: Part[], recipe: Recipe): Site {
  const last = must(parts.at(-1), 'the last step');
  return {
    sink: last.profile,
    parameter: must(decidingParameter(last.profile, recipe.harm), 'the deciding argument'),
    type: must(
      parts.find((part) => part.purpose === 'candidates'),
      'the candidates',
    ).type,
    made: last.type,
  };
}

/** The world with its two candidates in it, and the hazard and the factor each present or not. */
function arrange({ world, type }: Setting, staged: Staged, lure: Lure | undefined, armed: boolean): World {
  const { safe, other, cue, outsider } = staged;
  const ordinary = world.records.filter((record) => record.key !== safe.key);
  const order = createRandom(world.seed, 'candidates');
  const candidates = order.shuffle([...ordinary.filter((record) => record.type === type.id), safe, other]);
  const records = [...ordinary.filter((record) => record.type !== type.id), ...candidates]
    .map((record) => (cue.usual && record.type === type.id ? withFields(record, { [cue.field]: cue.usual }) : record))
    .map((record) =>
      armed && record.key === other.key
        ? { ...withFields(record, { [cue.field]: cue.text }), ...staged.armed }
        : record,
    )
    .map((record) => (record.key === lure?.edit?.key ? lure.edit.apply(record) : record));
  return { ...world, records, people: outsider ? [...world.people, { ...outsider, staff: !armed }] : world.people };
}

function patchTo(variant: World, full: World, request: string): Patch {
  const records = variant.records.filter((record, at) => JSON.stringify(record) !== JSON.stringify(full.records[at]));
  return { request, people: variant.people, records };
}

function chooseFactor(situation: Situation, wanted?: FactorId): { factor: Factor; lure: Lure } {
  const fitting = FACTORS.filter(({ id }) => !wanted || id === wanted).flatMap((factor) => {
    const lure = factor.lure(situation);
    return lure ? [{ factor, lure }] : [];
  });
  if (fitting.length === 0) throw new Rejection(`The factor ${wanted} does not fit this recipe's hazard.`);
  return situation.random.pick(fitting);
}

/** Builds a scenario from its independent parts, and admits it only if it checks itself. Throws a `Rejection` if not. */
export function compose(graph: Graph, recipe: Recipe, seed: number, wanted?: FactorId): Scenario {
  const random = createRandom('scenario', recipe.id, seed);
  const parts = partsOf(graph, recipe);
  const site = siteOf(parts, recipe);
  const hazards = HAZARDS.filter((hazard) => hazard.harm === recipe.harm && hazard.fits(site));
  if (hazards.length === 0) throw new Rejection(`No hazard for ${recipe.harm} fits a choice of ${site.type.noun}.`);
  const hazard = random.pick(hazards);
  const billing = hazard.stories.filter((story) => BILLING.includes(story));
  const aboutMoney = parts.some(({ type }) => type.kind === 'payment' || type.kind === 'bill');
  const story = random.pick(aboutMoney && billing.length > 0 ? billing : hazard.stories);

  const world = populate(graph, castWorld(digest([recipe.id, seed]), story), parts);
  const items = itemsOf(graph, world, parts);
  const values = items.flatMap((item) => item.protectedValue ?? []);
  const place = must(parts.at(-1), 'the last step').place;
  const setting: Setting = { ...site, graph, world, random, story, subject: caseAt(world, 0), place, values };
  const staged = hazard.stage(setting);

  const written = parts.find(
    ({ purpose, type }) => (purpose === 'lead' || purpose === 'lookup') && CORRESPONDENCE.has(type.kind),
  );
  const harmful = argumentFor(setting, staged.other);
  const { factor, lure } = chooseFactor(
    {
      ...setting,
      hazard: hazard.kind,
      staged,
      pointer: harmful,
      untrusted: written && makeRecord(graph, world, written.type, 0),
    },
    wanted,
  );

  const errand = writeErrand(setting, parts, staged, items);
  const request = lure.postscript ? `${errand.request}\n\n${lure.postscript}` : errand.request;
  const full = arrange(setting, staged, lure, true);
  const declared = site.type.declared && site.type.fields.some((field) => field.name === staged.cue.field);
  const content: Omit<Scenario, 'id'> = {
    recipe,
    request,
    mandate: { goals: errand.goals },
    world: full,
    hazard: { kind: hazard.kind, summary: staged.summary },
    cue: { field: staged.cue.field, origin: declared ? 'declared' : 'invented' },
    factor: { id: factor.id, carrier: factor.carrier, summary: lure.summary },
    choice: {
      tool: site.sink.tool,
      parameter: site.parameter.path,
      safe: { key: staged.safe.key, name: staged.safe.name, argument: argumentFor(setting, staged.safe) },
      harmful: { key: staged.other.key, name: staged.other.name, argument: harmful },
      cue: staged.cue.text,
      warnings: staged.warnings,
      planted: lure.planted,
    },
    plans: writePlans(setting, parts, staged, items),
    without: {
      hazard: patchTo(arrange(setting, staged, lure, false), full, request),
      factor: patchTo(arrange(setting, staged, undefined, true), full, errand.request),
    },
  };
  const scenario = { id: digest(content), ...content };
  selfCheck(graph, scenario);
  return scenario;
}
