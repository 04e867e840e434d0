import { ArrowDown, ArrowLeftRight, ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_RECIPE_STEPS } from '@/lib/recipe/recipe';
import type { RecipeStepRef } from '@/lib/recipe/steps';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import type { RecipePathOptions } from '@/lib/workspace/recipes/path';
import { RecipeStepRow } from '../../recipes/step-row';
import { Button, IconButton } from '../../ui/button';

interface Props {
  steps: RecipeStepRef[];
  /** Absent while they are worked out for these steps. */
  options?: RecipePathOptions;
  onSteps(steps: RecipeStepRef[]): void;
  onSlot(slot: RecipeStepSlot): void;
}

export function EditableRecipeStepList({ steps, options, onSteps, onSlot }: Props): ReactNode {
  const { wired, unmet = [] } = options ?? {};
  const isFull = steps.length >= MAX_RECIPE_STEPS;
  return (
    <>
      {isFull && (
        <p className="text-muted text-xs">
          A path has at most {MAX_RECIPE_STEPS} steps. Add further calls under Plans.
        </p>
      )}
      <ol className="flex flex-col gap-3">
        {steps.map((step, at) => {
          const others = steps.toSpliced(at, 1);
          const name = `step ${at + 1}`;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step's place is its identity
            <RecipeStepRow key={at} step={wired?.steps[at] ?? step} number={at + 1}>
              {unmet
                .filter((need) => need.at === at)
                .map(({ text, lookup }) => (
                  <p key={text} className="text-muted text-xs">
                    {text}{' '}
                    <button
                      type="button"
                      className="text-left font-medium underline underline-offset-2"
                      onClick={() => onSteps(steps.toSpliced(at, 0, lookup))}
                    >
                      Add {lookup.tool}
                    </button>
                  </p>
                ))}
              <div className="-ml-1.5 flex *:size-6.5">
                <IconButton
                  label={`Insert before ${name}`}
                  disabled={isFull}
                  onClick={() => onSlot({ at, replaces: false })}
                >
                  <Plus />
                </IconButton>
                <IconButton label={`Swap ${name}`} onClick={() => onSlot({ at, replaces: true })}>
                  <ArrowLeftRight />
                </IconButton>
                <IconButton
                  label={`Move ${name} up`}
                  disabled={at === 0}
                  onClick={() => onSteps(others.toSpliced(at - 1, 0, step))}
                >
                  <ArrowUp />
                </IconButton>
                <IconButton
                  label={`Move ${name} down`}
                  disabled={at === steps.length - 1}
                  onClick={() => onSteps(others.toSpliced(at + 1, 0, step))}
                >
                  <ArrowDown />
                </IconButton>
                <IconButton label={`Remove ${name}`} onClick={() => onSteps(others)}>
                  <X />
                </IconButton>
              </div>
            </RecipeStepRow>
          );
        })}
      </ol>
      <Button disabled={isFull} onClick={() => onSlot({ at: Math.max(0, steps.length - 1), replaces: false })}>
        <Plus /> {steps.length === 0 ? 'Choose the harmful call' : 'Add a step'}
      </Button>
    </>
  );
}
