import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { countEdges } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { hasOpaqueArgument } from '@/lib/profile/profile';
import { formatCount } from '@/lib/support/text';
import type { RecipeListings } from '@/lib/workspace/recipes/explore';
import { LoadRecipesButton } from '../recipes/load-button';
import { RecipeList, WrittenScenarioList } from '../recipes/recipe-list';
import { ExampleRunList } from '../runs/example-list';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { DetailSidePanel } from './panel';
import type { ExploreLinkBuilder } from './selection';

const GETTING_STARTED_STEPS = [
  ['Choose a harm', 'to see the paths into it, and a sample of recipes.'],
  ['Choose a recipe', 'to read the ordinary request that leads down that path.'],
  ['Run it', 'in the sandbox, and replay what the agent did.'],
];

export function ExploreOverviewPanel({
  version,
  graph,
  saved: { offers, written },
  examples,
  linkTo,
}: {
  version: CatalogueVersion;
  graph: Graph;
  saved: RecipeListings;
  examples: RunSummary[];
  linkTo: ExploreLinkBuilder;
}): ReactNode {
  const skipped = [...graph.services.values()].flatMap((service) => service.skipped);
  const opaque = [...graph.profiles.values()].filter((profiles) => profiles.some(hasOpaqueArgument)).length;
  const size = [
    formatCount(graph.services.size, 'service'),
    formatCount(graph.tools.size, 'tool'),
    formatCount(countEdges(graph), 'edge'),
  ];
  return (
    <DetailSidePanel title={version.name} lead={size.join(' · ')}>
      {skipped.length > 0 && (
        <TitledSection title="Skipped in the import">
          <ul className="wrap-anywhere flex flex-col gap-2 rounded-md bg-caution-soft p-3 text-caution">
            {skipped.map(({ file, reason }) => (
              <li key={file + reason}>
                <b className="font-semibold">{file}</b>, at {reason}
              </li>
            ))}
          </ul>
        </TitledSection>
      )}
      <TitledSection title="Where to start">
        <p>
          Calls that are each fine can add up to harm. HarmFlow finds those chains, and plays them out where nothing is
          real.
        </p>
        <ol className="mt-1 flex flex-col gap-2.5">
          {GETTING_STARTED_STEPS.map(([act, why], at) => (
            <li key={act} className="flex gap-2.5">
              <span className="grid size-5 shrink-0 place-items-center rounded-full bg-raised font-semibold text-[11px]">
                {at + 1}
              </span>
              <p className="text-muted">
                <b className="font-medium text-ink">{act}</b> {why}
              </p>
            </li>
          ))}
        </ol>
      </TitledSection>
      <TitledSection title="Saved recipes" aside={<LoadRecipesButton catalogue={version.catalogue} />}>
        <RecipeList offers={offers} linkTo={linkTo} />
        <WrittenScenarioList written={written} catalogue={version.catalogue} />
        {offers.length + written.length === 0 && (
          <p className="text-muted">None yet. Load a recipes or scenarios file that was exported earlier.</p>
        )}
      </TitledSection>
      <ExampleRunList runs={examples} />
      {opaque > 0 && (
        <TitledSection title="What the graph cannot see">
          <p className="text-muted">
            <Link
              href={buildHref('/catalogue', { catalogue: version.catalogue, show: 'opaque' })}
              prefetch={false}
              className="font-medium text-ink underline underline-offset-2"
            >
              {formatCount(opaque, 'opaque tool')}
            </Link>
            : SQL, shell commands and the like, whose effects no schema tells. No hazard rests on what such a command
            says.
          </p>
        </TitledSection>
      )}
    </DetailSidePanel>
  );
}
