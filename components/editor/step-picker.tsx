import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { suggestRecipeStepsAction } from '@/app/recipes/actions';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import type { RecipeStepRef } from '@/lib/recipe/wire';
import type { DraftLocator } from '@/lib/workspace/recipes/drafts';
import { Dialog } from '../ui/dialog';
import { ErrorAlert } from '../ui/form';
import { SearchPicker } from '../ui/picker';

interface Props {
  title: string;
  address: DraftLocator;
  slot: RecipeStepSlot;
  onPick(step: RecipeStepRef): void;
  onClose(): void;
}

export function RecipeStepPicker({ title, address, slot, onPick, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['suggestions', address, slot, text],
    queryFn: () => suggestRecipeStepsAction(address, slot, text),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const items = (data && 'value' in data ? data.value : []).map(({ step, fault, description }) => ({
    label: [step.tool, step.action].filter(Boolean).join(': '),
    hint: fault ?? description,
    fault,
    choose: () => onPick(step),
  }));
  const groups = [
    { heading: 'These fit', items: items.filter(({ fault }) => !fault) },
    { heading: 'These need other changes too', items: items.filter(({ fault }) => fault) },
  ];
  return (
    <Dialog title={title} onClose={onClose}>
      <ErrorAlert text={data && 'error' in data ? data.error : undefined} />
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
