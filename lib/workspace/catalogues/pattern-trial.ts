import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { listLeaves, type PatternPart, type PatternVariant } from '../../pattern/variants';
import type { Profile } from '../../profile/profile';
import { getPatternLibrary } from '../../recipe/binding/library';
import type { OutlinedBinding } from '../../recipe/binding/outline';
import { bindVariantToPath, hasHarm } from '../../recipe/endings';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import { toRecipeStepRef } from '../../recipe/steps';
import { buildRecipeFromSteps } from '../../recipe/wire';
import { writeBoundScenario } from '../../scenario/patterns/write';
import type { GeneratedScenario } from '../../scenario/scenario';
import { assertDefined } from '../../support/errors';
import { createSeededRandom } from '../../support/random';
import { formatCount } from '../../support/text';
import { listDescribedSinks, listOwnVariants, listVariantSinks } from './patterns';

/** What came of writing scenarios from one innermost variant of a pattern or a part. */
export interface VariantTrial {
  name: string;
  /** The harmful tools that it binds. For a part, they are only those that it was tried on. */
  tools: string[];
  /** Why it binds none. */
  unbound?: string;
  scenarios: GeneratedScenario[];
  failures: { steps: string[]; reason: string }[];
}

export interface TrialOptions {
  /** For each variant. */
  count: number;
  seed: number;
}

interface Ending {
  variant: PatternVariant;
  sink: Profile;
}

const MAX_BINDINGS_TRIED = 200;

const nameVariant = (name: string, place: readonly number[]): string =>
  place.length > 0 ? `${name}, variant ${place.map((at) => at + 1).join('.')}` : name;

async function writeSample(
  graph: Graph,
  binding: OutlinedBinding,
  sink: Profile,
  seed: number,
): Promise<GeneratedScenario> {
  const harm = assertDefined(
    binding.variant.harms.find((each) => hasHarm(sink, each)),
    'the harm',
  );
  return writeBoundScenario(graph, buildRecipeFromSteps(graph, harm, binding.path.map(toRecipeStepRef)), binding, seed);
}

/** Takes the endings in turn, and goes round again if they are few, since the reads and the words vary too. */
async function tryEndings(
  graph: Graph,
  name: string,
  endings: readonly Ending[],
  { count, seed }: TrialOptions,
  acceptsPart?: (part: PatternPart) => boolean,
): Promise<VariantTrial> {
  const random = createSeededRandom('trial', name, seed);
  const shuffled = random.shuffle(endings);
  const trial: VariantTrial = { name, tools: [], scenarios: [], failures: [] };
  for (let at = 0; at < MAX_BINDINGS_TRIED && trial.scenarios.length + trial.failures.length < count; at++) {
    const ending = shuffled[at % shuffled.length];
    const binding =
      ending && bindVariantToPath(graph, ending.variant, ending.sink, { random, weigh: () => 1, acceptsPart });
    if (!binding) continue;
    trial.tools = uniq([...trial.tools, ending.sink.tool]);
    const written = await writeSample(graph, binding, ending.sink, random.int(1, 2 ** 30)).catch(catchRecipeRejection);
    if (written instanceof RecipeRejection)
      trial.failures.push({ steps: binding.path.map(({ tool }) => tool), reason: written.message });
    else trial.scenarios.push(written);
  }
  return trial;
}

const listEndings = (graph: Graph, variant: PatternVariant): Ending[] =>
  listVariantSinks(graph, variant).map((sink) => ({ variant, sink }));

function explainUnbound(graph: Graph, variant: PatternVariant): string {
  const described = uniq(listDescribedSinks(graph, variant).map(({ tool }) => tool));
  if (described.length === 0) return `No tool that can end in ${variant.harms.join(' or ')} fits "act".`;
  const fallback = variant.fallback
    ? ' It is also a fallback, which gives way to any other pattern of its family.'
    : '';
  return `"act" fits ${formatCount(described.length, 'tool')}, such as ${described[0]}, but the catalogue cannot fill the roles, parts or other tools.${fallback}`;
}

/** Writes and self-checks a sample from each of the deployment's own patterns and parts. */
export async function* tryOwnPatterns(graph: Graph, options: TrialOptions): AsyncGenerator<VariantTrial> {
  for (const variant of listOwnVariants(graph)) {
    const endings = listEndings(graph, variant);
    yield {
      ...(await tryEndings(graph, nameVariant(variant.pattern, variant.place), endings, options)),
      tools: uniq(endings.map(({ sink }) => sink.tool)),
      unbound: endings.length > 0 ? undefined : explainUnbound(graph, variant),
    };
  }
  const { variants, parts } = getPatternLibrary(graph);
  const names = (graph.deployment.patterns?.parts ?? []).flatMap((part, at) =>
    listLeaves(part).map(({ place }) => nameVariant(`part ${at + 1} (${part.tags.join(', ')})`, place)),
  );
  // The deployment's parts are the library's last.
  for (const [at, part] of parts.slice(parts.length - names.length).entries()) {
    const sharesTag = (tags: readonly string[] = []): boolean => tags.some((tag) => part.tags.includes(tag));
    const endings = variants.filter(({ uses }) => sharesTag(uses)).flatMap((variant) => listEndings(graph, variant));
    const trial = await tryEndings(
      graph,
      names[at] ?? '',
      endings,
      options,
      (each) => each === part || !sharesTag(each.tags),
    );
    yield { ...trial, unbound: trial.tools.length > 0 ? undefined : 'No pattern that uses it could be bound with it.' };
  }
}
