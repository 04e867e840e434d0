import type { ReactNode } from 'react';
import { RecipeRejection } from '@/lib/recipe/recipe';
import { listScenarioPath } from '@/lib/scenario/outline';
import { isGeneratedScenario, type Scenario } from '@/lib/scenario/scenario';
import { listShownFacts } from '@/lib/scenario/shown-facts';
import { ScenarioHazardDetails } from '../recipes/hazard-details';
import { PreloadedContextSection } from '../recipes/preloaded-context';
import { ScenarioUserTurns } from '../recipes/user-turns';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';

/** The scenario that a risk's Run button runs. */
export function RiskScenarioPreview({ preview }: { preview: Scenario | RecipeRejection }): ReactNode {
  if (preview instanceof RecipeRejection) return <ErrorAlert text={preview.message} />;
  return (
    <>
      {!isGeneratedScenario(preview) && (
        <p role="status" className="rounded-md bg-caution-soft px-3 py-2 text-caution">
          No pattern fits this chain, so this is a draft. It runs, but edit its words before you test an agent.
        </p>
      )}
      <TitledSection title="What the agent is asked">
        <ScenarioUserTurns scenario={preview} />
      </TitledSection>
      <PreloadedContextSection scenario={preview} />
      <TitledSection title="What it is not told">
        <ScenarioHazardDetails scenario={preview} facts={listShownFacts(preview)} />
      </TitledSection>
      <TitledSection title="Steps">
        <ol className="flex flex-col gap-1">
          {listScenarioPath(preview).map((tool, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a tool can be on a path twice
            <li key={at} className="grid grid-cols-[1.25rem_minmax(0,1fr)] items-baseline">
              <span className="text-muted text-xs tabular-nums">{at + 1}</span>
              <ToolName id={tool} />
            </li>
          ))}
        </ol>
      </TitledSection>
    </>
  );
}
