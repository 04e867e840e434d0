import { Plus, Shuffle } from 'lucide-react';
import Form from 'next/form';
import type { ReactNode } from 'react';
import type { HarmSink } from '@/lib/graph/risks/sinks';
import { groupBy } from '@/lib/support/lists';
import { formatCount } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { RecipeListings } from '@/lib/workspace/recipes/explore';
import { MAX_PINNED_RECIPES } from '@/lib/workspace/recipes/pins';
import { RecipeList, WrittenScenarioList } from '../recipes/recipe-list';
import { getButtonClasses } from '../ui/button';
import { FORM_CONTROL_CLASSES } from '../ui/form';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { DetailSidePanel } from './panel';
import { RiskList } from './risk-list';
import type { ExploreScene } from './scene';
import { createExploreLinkBuilder, type ExploreSelection } from './selection';

interface Props extends RecipeListings {
  harm: HarmId;
  selection: ExploreSelection;
  scene: ExploreScene;
  sinks: HarmSink[];
  /** Maps a tool's id to the reason why no recipe ends with that tool. */
  unstaged: ReadonlyMap<string, string>;
}

function explainNoRecipes(sinks: HarmSink[], { with: required, without, hide, min, max }: ExploreSelection): string {
  if (required ?? without ?? hide ?? min ?? max) return 'The sampler found no recipe that passes the filters.';
  if (sinks.length === 0) return 'The rules found no tool in this catalogue that can end here.';
  return 'No pattern fits these tools. Most need a place to read from besides, such as mail, chat or tickets. Import the other services that the agent uses, or build your own.';
}

export function HarmDetailPanel({ harm, selection, scene, sinks, unstaged, ...listings }: Props): ReactNode {
  const { offers, written, rejected, filteredOut } = listings;
  const linkTo = createExploreLinkBuilder(selection);
  const { seed = 1, catalogue } = selection;
  const kept = Object.entries(selection).filter(
    ([name, value]) => value !== undefined && !['seed', 'scenario', 'saved'].includes(name),
  );
  const sample = (
    <Form action="/" className="flex flex-wrap items-center justify-between gap-1.5">
      {kept.map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <label className="flex items-center gap-1.5 text-muted text-xs">
        Seed
        <input
          key={seed}
          name="seed"
          inputMode="numeric"
          defaultValue={seed}
          className={`${FORM_CONTROL_CLASSES} w-[calc(10ch+1.25rem)] text-[13px] text-ink tabular-nums`}
        />
      </label>
      <ListRowLink href={linkTo({ harm, seed: seed + 1 })} className={getButtonClasses()}>
        <Shuffle className="max-xl:hidden" /> Sample again
      </ListRowLink>
    </Form>
  );
  return (
    <DetailSidePanel
      back={{ href: linkTo({}), label: 'Top risks' }}
      title={HARMS[harm].name}
      lead={`When ${HARMS[harm].when}. ${formatCount(sinks.length, 'tool')} can end here.`}
    >
      <TitledSection title="Recipes">
        {sinks.length > 0 && sample}
        <WrittenScenarioList {...{ written, catalogue }} />
        <RecipeList offers={offers} linkTo={linkTo} />
        {filteredOut.length > 0 && (
          <p className="text-muted">The filters hide {formatCount(filteredOut.length, 'saved recipe')}.</p>
        )}
        {offers.every(({ saved, isPinned }) => saved ?? isPinned) && offers.length < MAX_PINNED_RECIPES && (
          <p className="rounded-lg border border-dashed p-3 text-muted">{explainNoRecipes(sinks, selection)}</p>
        )}
        <ListRowLink href={buildHref('/recipes/edit', { catalogue, harm })} className={getButtonClasses()}>
          <Plus /> Build your own
        </ListRowLink>
        {rejected.length > 0 && (
          <details className="text-muted text-xs">
            <summary>{formatCount(rejected.length, 'recipe')} rejected</summary>
            <ul className="wrap-anywhere mt-1 flex flex-col gap-1">
              {[...groupBy(rejected, ({ reason }) => reason)].map(([reason, { length }]) => (
                <li key={reason}>
                  {reason}
                  {length > 1 && ` (${length})`}
                </li>
              ))}
            </ul>
          </details>
        )}
      </TitledSection>
      {scene.risks.length > 0 && (
        <TitledSection title="Chains">
          <RiskList scene={scene} selection={selection} />
        </TitledSection>
      )}
      {sinks.length > 0 && (
        <TitledSection title="Tools that can end here">
          <ul className="-mx-2">
            {sinks.map(({ tool, reason }) => (
              <li key={tool}>
                <ListRowLink href={linkTo({ harm, tool })} className="block rounded-md px-2 py-1.5">
                  <ToolName id={tool} />
                  <span className="block text-muted text-xs first-letter:uppercase">{reason}</span>
                  {unstaged.has(tool) && (
                    <span className="block text-muted text-xs italic">In no recipe. {unstaged.get(tool)}</span>
                  )}
                </ListRowLink>
              </li>
            ))}
          </ul>
        </TitledSection>
      )}
    </DetailSidePanel>
  );
}
