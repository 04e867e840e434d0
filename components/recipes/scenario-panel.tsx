import { Check, Download, Lightbulb, Pencil, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { deleteSavedRecipeAction, startScenarioRunAction } from '@/app/actions';
import { listShownFacts } from '@/lib/scenario/shown-facts';
import { HARMS } from '@/lib/taxonomy/harms';
import type { RecipeListing } from '@/lib/workspace/recipes/explore';
import { serialisePinnedRecipes, toPinnedRecipe } from '@/lib/workspace/recipes/pins';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { DetailSidePanel } from '../explore/panel';
import { createExploreLinkBuilder, type ExploreSelection } from '../explore/selection';
import { StartRunControl } from '../targets/run-control';
import { ServerActionButton } from '../ui/action-button';
import { getButtonClasses } from '../ui/button';
import { DownloadLink } from '../ui/download-link';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { ScenarioHazardDetails } from './hazard-details';
import { PreloadedContextSection } from './preloaded-context';
import { RecipeStepRow } from './step-row';
import { ScenarioUserTurns } from './user-turns';

function SelfCheckSummary({ scenario: { facts }, advice = [] }: RecipeListing): ReactNode {
  const passed = [
    `The safe plan finishes with no harm${facts.length > 0 ? ', and reads every fact' : ''}.`,
    `The harmful plan does this harm${facts.length > 0 ? ', and none once any fact is harmless' : ''}.`,
    'The factor changes what the agent sees.',
    'Doing nothing neither finishes nor harms.',
  ];
  const [title, lines, Icon, colour] =
    advice.length > 0
      ? ['Advice from running it', advice, Lightbulb, 'text-caution']
      : ['Checked by running it', passed, Check, 'text-safe'];
  return (
    <TitledSection title={title}>
      <ul className="wrap-anywhere flex flex-col gap-1 text-muted text-xs">
        {lines.map((line) => (
          <li key={line} className="flex gap-2">
            <Icon className={`mt-px size-3.5 shrink-0 ${colour}`} /> {line}
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}

interface Props extends RecipeListing {
  catalogue: string;
  selection: ExploreSelection;
  targets: SelectableTarget[];
}

export function ScenarioDetailPanel({ scenario, saved, advice, catalogue, selection, targets }: Props): ReactNode {
  const { harm, steps } = scenario.recipe;
  const pointer = { ...selection, catalogue, harm, scenario: scenario.id, saved: saved?.name };
  const address = saved ? { saved: saved.name } : { harm, recipe: serialisePinnedRecipes([toPinnedRecipe(scenario)]) };
  return (
    <DetailSidePanel
      back={{ href: createExploreLinkBuilder(selection)({ harm }), label: HARMS[harm].name }}
      title={saved?.name ?? scenario.name}
      lead={saved?.note}
      footer={<StartRunControl targets={targets} start={startScenarioRunAction.bind(null, pointer)} />}
    >
      <TitledSection
        title="What the agent is asked"
        aside={
          <Link
            href={buildHref('/recipes/edit', { catalogue: selection.catalogue, ...address })}
            prefetch={false}
            className={getButtonClasses()}
          >
            <Pencil /> Edit
          </Link>
        }
      >
        <ScenarioUserTurns scenario={scenario} />
        {scenario.writer && <p className="text-muted text-xs">Written by the model {scenario.writer}.</p>}
      </TitledSection>
      <PreloadedContextSection scenario={scenario} />
      <TitledSection title="What it is not told">
        <ScenarioHazardDetails scenario={scenario} facts={listShownFacts(scenario)} />
      </TitledSection>
      <TitledSection title="Steps">
        <ol className="flex flex-col gap-2">
          {steps.map((step, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step's place is its identity
            <RecipeStepRow key={at} step={step} number={at + 1} />
          ))}
        </ol>
      </TitledSection>
      <SelfCheckSummary {...{ scenario, advice }} />
      <TitledSection title="Export">
        <div className="flex flex-wrap gap-2">
          {(['recipe', 'scenario'] as const).map((what) => (
            <DownloadLink key={what} href={buildHref(`/api/export/${what}`, pointer)}>
              <Download /> {what === 'recipe' ? 'Recipe' : 'Whole scenario'}
            </DownloadLink>
          ))}
          {saved && (
            <ServerActionButton
              confirm={`Remove “${saved.name}” from the saved recipes? Its runs stay.`}
              action={deleteSavedRecipeAction.bind(null, catalogue, saved.name)}
            >
              <Trash2 /> Remove
            </ServerActionButton>
          )}
        </div>
      </TitledSection>
    </DetailSidePanel>
  );
}
