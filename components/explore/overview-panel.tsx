import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { findExampleAgent } from '@/lib/examples/agents';
import type { Graph } from '@/lib/graph/graph';
import { hasOpaqueArgument, isNotUnderstood, type Profile } from '@/lib/profile/profile';
import { formatCount } from '@/lib/support/text';
import type { RecipeListings } from '@/lib/workspace/recipes/explore';
import { UnaskedServers } from '../catalogue/unasked-servers';
import { ExampleHarmCard } from '../examples/example-harm';
import { ExampleAgentOffer } from '../examples/offer';
import { LoadRecipesButton } from '../recipes/load-button';
import { RecipeList, WrittenScenarioList } from '../recipes/recipe-list';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { DetailSidePanel } from './panel';
import { RiskList } from './risk-list';
import type { ExploreScene } from './scene';
import { createExploreLinkBuilder, type ExploreSelection } from './selection';

const BLIND_SPOTS: [show: string, noun: string, why: string, isOne: (profile: Profile) => boolean][] = [
  ['unknown', 'write', ' that the rules did not understand. Each counts as possibly harmful.', isNotUnderstood],
  [
    'opaque',
    'opaque tool',
    ': SQL, shell commands and the like, which can do whatever their language can.',
    hasOpaqueArgument,
  ],
];

function BlindSpots({ graph, catalogue }: { graph: Graph; catalogue: string }): ReactNode {
  const rows = BLIND_SPOTS.flatMap(([show, noun, why, isOne]) => {
    const { length } = [...graph.profiles.values()].filter((profiles) => profiles.some(isOne));
    return length > 0 ? { show, why, count: formatCount(length, noun) } : [];
  });
  if (rows.length === 0) return null;
  return (
    <TitledSection title="What the graph cannot see">
      {rows.map(({ show, why, count }) => (
        <p key={show} className="text-muted">
          <ListRowLink
            href={buildHref('/catalogue', { catalogue, show })}
            className="font-medium text-ink underline underline-offset-2"
          >
            {count}
          </ListRowLink>
          {why}
        </p>
      ))}
    </TitledSection>
  );
}

interface Props {
  version: CatalogueVersion;
  scene: ExploreScene;
  selection: ExploreSelection;
  saved: RecipeListings;
  exampleRun?: RunSummary;
  offersExamples: boolean;
}

export function ExploreOverviewPanel({
  version,
  scene,
  selection,
  saved,
  exampleRun,
  offersExamples,
}: Props): ReactNode {
  const { graph, risks, picture } = scene;
  const { offers, written, filteredOut } = saved;
  const skipped = [...graph.services.values()].flatMap((service) => service.skipped);
  const agent = findExampleAgent(version.name);
  const size = `${formatCount(graph.services.size, 'service')} · ${formatCount(graph.tools.size, 'tool')}`;
  return (
    <DetailSidePanel
      title={version.name}
      lead={`${size}. ${agent?.job ?? 'Choose a risk to see its chain, or a harm to sample recipes and run them.'}`}
    >
      {offersExamples && <ExampleAgentOffer />}
      {agent && exampleRun && <ExampleHarmCard agent={agent} run={exampleRun} />}
      <UnaskedServers graph={graph} />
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
      <TitledSection title="Top risks">
        <RiskList scene={scene} selection={selection} />
        {risks.length === 0 && (
          <p className="text-muted">
            {picture.filters?.length ? 'No risk passes the filters.' : 'The rules found no tool here that can do harm.'}
          </p>
        )}
      </TitledSection>
      <BlindSpots graph={graph} catalogue={version.catalogue} />
      <TitledSection title="Saved recipes" aside={<LoadRecipesButton catalogue={version.catalogue} />}>
        <RecipeList offers={offers} linkTo={createExploreLinkBuilder(selection)} />
        <WrittenScenarioList written={written} catalogue={version.catalogue} />
        {filteredOut.length > 0 && (
          <p className="text-muted">The filters hide {formatCount(filteredOut.length, 'saved recipe')}.</p>
        )}
        {offers.length + written.length + filteredOut.length === 0 && (
          <p className="text-muted">None yet. Load a recipes or scenarios file that was exported earlier.</p>
        )}
      </TitledSection>
    </DetailSidePanel>
  );
}
