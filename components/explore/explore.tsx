import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import { rankedSinks } from '@/lib/graph/paths';
import { unstagedSinks } from '@/lib/recipe/pools';
import type { CatalogueVersion } from '@/lib/store/catalogues';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Offers } from '@/lib/workspace/explore';
import type { Offered } from '@/lib/workspace/isolation';
import { CatalogueBar } from '../catalogue/catalogue-bar';
import { ScenarioPanel } from '../recipes/scenario-panel';
import { Header } from '../shell/header';
import { Canvas } from './canvas';
import { HarmPanel } from './harm-panel';
import { harmPicture } from './harm-picture';
import { OverviewPanel } from './overview-panel';
import { overviewPicture } from './overview-picture';
import type { Picture } from './picture';
import { Rail } from './rail';
import { recipePicture } from './recipe-picture';
import { linksWithin, type Selection } from './selection';
import { ServicePanel } from './service-panel';
import { ToolPanel } from './tool-panel';

interface Props {
  selection: Selection;
  catalogues: CatalogueVersion[];
  version: CatalogueVersion;
  graph: Graph;
  offers: Offers;
  targets: Offered[];
}

/** The picture and the panel that answer the selection. */
function viewOf({ selection, version, graph, offers, targets }: Props): [Picture, ReactNode] {
  const linkTo = linksWithin(selection);
  const { harm, seed = 1 } = selection;
  const tool = graph.tools.get(selection.tool ?? '');
  const toolPanel = (label: string, href: string): ReactNode =>
    tool && (
      <ToolPanel
        tool={tool}
        profiles={graph.profiles.get(tool.id) ?? []}
        back={{ label, href }}
        catalogue={selection.catalogue}
        harm={harm}
      />
    );

  if (!harm) {
    const service = graph.services.get(selection.service ?? '');
    const panel = service ? (
      (toolPanel(service.name, linkTo({ service: service.name })) ?? (
        <ServicePanel graph={graph} service={service} linkTo={linkTo} />
      ))
    ) : (
      <OverviewPanel version={version} graph={graph} saved={offers.offers} linkTo={linkTo} />
    );
    return [overviewPicture(graph, service?.name, linkTo), panel];
  }

  const sinks = rankedSinks(graph, harm);
  const offer = offers.offers.find(({ scenario }) => scenario.id === selection.scenario);
  if (offer) {
    const here = { harm, seed, scenario: offer.scenario.id };
    const panel = (
      <ScenarioPanel {...offer} catalogue={version.catalogue} seed={seed} targets={targets} linkTo={linkTo} />
    );
    const picture = recipePicture(graph, offer.scenario.recipe, sinks, (next) =>
      linkTo(next.tool ? { ...here, ...next } : next),
    );
    return [picture, toolPanel('The recipe', linkTo(here)) ?? panel];
  }
  const selected = sinks.find((sink) => sink.tool === tool?.id)?.tool;
  const unstaged = new Map(unstagedSinks(graph, [harm]).map(({ tool, reason }) => [tool, reason]));
  const panel = <HarmPanel harm={harm} seed={seed} sinks={sinks} unstaged={unstaged} {...offers} linkTo={linkTo} />;
  return [harmPicture(graph, harm, sinks, selected, linkTo), toolPanel(HARMS[harm].name, linkTo({ harm })) ?? panel];
}

export function Explore(props: Props): ReactNode {
  const { selection, catalogues, version, graph } = props;
  const [picture, panel] = viewOf(props);
  return (
    <>
      <Header active="explore" catalogue={selection.catalogue}>
        <CatalogueBar path="/" catalogues={catalogues} current={version} />
      </Header>
      <main className="grid min-h-0 flex-1 grid-cols-[12.5rem_1fr_19.5rem] xl:grid-cols-[17rem_1fr_24rem]">
        <Rail graph={graph} selection={selection} linkTo={linksWithin(selection)} />
        <Canvas picture={picture} />
        {panel}
      </main>
    </>
  );
}
