import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ExploreScreen } from '@/components/explore/explore';
import { exploreSelectionSchema, parseEdgeParam } from '@/components/explore/selection';
import { CannotOpenPage } from '@/components/shell/cannot-open';
import { buildHref } from '@/components/ui/href';
import { findExampleAgent } from '@/lib/examples/agents';
import { findRequiredServicesFault } from '@/lib/graph/scope';
import { BUILTIN_CATALOGUE } from '@/lib/workspace/catalogues/catalogues';
import { loadSavedViews } from '@/lib/workspace/catalogues/views';
import { findExampleRun } from '@/lib/workspace/examples/examples';
import { buildRiskScenario, toRiskRecipe } from '@/lib/workspace/recipes/risk';
import { loadToolLearnings } from '@/lib/workspace/runs/learning';
import { loadRunToolSequences } from '@/lib/workspace/runs/track-record';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { renderAnalysisWait } from './analysis-wait';
import { loadExploreScene } from './explore-scene';
import { loadPageCatalogue } from './opened';

export default async function ExplorePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const selection = exploreSelectionSchema.safeParse(await searchParams).data ?? notFound();
  const { workspace, all, version } = await loadPageCatalogue(selection.catalogue);
  const fault = findRequiredServicesFault(selection.with?.split('.') ?? []);
  if (fault) {
    const link = { href: buildHref('/', { ...selection, with: undefined }), label: 'Require none' };
    return <CannotOpenPage title="This filter cannot be applied" text={fault} link={link} />;
  }
  const waiting = await renderAnalysisWait({ workspace, version }, 'explore');
  if (waiting) return waiting;
  const edge = parseEdgeParam(selection.edge);
  const loaded = await loadExploreScene(workspace, version, selection);
  const { risk } = loaded.scene;
  return (
    <ExploreScreen
      {...loaded}
      preview={risk && selection.preview ? await buildRiskScenario(loaded.graph, toRiskRecipe(risk)) : undefined}
      selection={selection}
      catalogues={all}
      version={version}
      views={await loadSavedViews(workspace, version.catalogue)}
      routes={edge ? await loadRunToolSequences(workspace, version.catalogue, [edge.to]) : []}
      learnings={
        await loadToolLearnings(workspace, version.id, edge?.to ?? loaded.scene.node?.tools?.[0] ?? selection.tool)
      }
      exampleRun={findExampleAgent(version.name) && (await findExampleRun(workspace, version.catalogue))}
      offersExamples={
        version.catalogue === BUILTIN_CATALOGUE.catalogue &&
        all.every((each) => each === version || findExampleAgent(each.name))
      }
      targets={await loadSelectableTargets(workspace)}
    />
  );
}
