import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { suggestRecipeStepsAction } from '@/app/recipes/actions';
import type { RecipeStepRef } from '@/lib/recipe/steps';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import type { DraftLocator } from '@/lib/workspace/recipes/drafts';
import { Dialog } from '../../ui/dialog';
import { ErrorAlert } from '../../ui/form';
import { SearchPicker } from '../../ui/picker';
import { useServerQuery } from '../../ui/use-server-query';

interface Props {
  title: string;
  locator: DraftLocator;
  slot: RecipeStepSlot;
  onPick(step: RecipeStepRef): void;
  onClose(): void;
}

export function RecipeStepPicker({ title, locator, slot, onPick, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const { data, error, isPlaceholderData } = useServerQuery(
    ['suggestions', locator, slot, text],
    () => suggestRecipeStepsAction(locator, slot, text),
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const items = (data ?? []).map(({ step, fits, description }) => ({
    label: [step.tool, step.action].filter(Boolean).join(': '),
    hint: description,
    fits,
    choose: () => onPick(step),
  }));
  const groups = [
    { heading: 'Suggested', items: items.filter(({ fits }) => fits) },
    { heading: 'Any other tool', items: items.filter(({ fits }) => !fits) },
  ];
  return (
    <Dialog title={title} onClose={onClose}>
      <ErrorAlert text={error?.message} />
      <SearchPicker
        label="Search all the tools"
        text={text}
        groups={groups}
        isStale={!data || isPlaceholderData}
        onText={setText}
        onChosen={onClose}
      />
    </Dialog>
  );
}
