import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { suggestAction } from '@/app/recipes/actions';
import type { Slot } from '@/lib/recipe/suggest';
import type { Named } from '@/lib/recipe/wire';
import type { Address } from '@/lib/workspace/recipes/drafts';
import { Dialog } from '../ui/dialog';
import { Fault } from '../ui/form';
import { Picker } from '../ui/picker';

interface Props {
  title: string;
  address: Address;
  slot: Slot;
  onPick(step: Named): void;
  onClose(): void;
}

export function StepPicker({ title, address, slot, onPick, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['suggestions', address, slot, text],
    queryFn: () => suggestAction(address, slot, text),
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
      <Fault text={data && 'error' in data ? data.error : undefined} />
      <Picker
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
