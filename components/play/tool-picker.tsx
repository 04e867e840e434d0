import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { findPlayableToolsAction } from '@/app/play/actions';
import type { PlayableTool, PlaySubject } from '@/lib/workspace/play/play';
import { Dialog } from '../ui/dialog';
import { ErrorAlert } from '../ui/form';
import { SearchPicker, type SearchPickerGroup } from '../ui/picker';
import { useServerQuery } from '../ui/use-server-query';

interface Props {
  subject: PlaySubject;
  onPick(tool: PlayableTool): void;
  onClose(): void;
}

export function PlayToolPicker({ subject, onPick, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const { data, error, isPending, isPlaceholderData } = useServerQuery(
    ['playable tools', subject.catalogue, subject.scenario.id, text],
    () => findPlayableToolsAction(subject, text),
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const toItems = (tools: PlayableTool[] = []): SearchPickerGroup['items'] =>
    tools.map((tool) => ({ label: tool.id, hint: tool.summary, choose: () => onPick(tool) }));
  return (
    <Dialog title="Choose a tool" onClose={onClose}>
      <ErrorAlert text={error?.message} />
      <SearchPicker
        label="Search all the tools"
        text={text}
        groups={[
          { heading: 'In this scenario', items: toItems(data?.own) },
          { heading: data?.own.length ? 'Other tools' : 'Tools', items: toItems(data?.others), more: data?.more },
        ]}
        isStale={isPending || isPlaceholderData}
        onText={setText}
        onChosen={onClose}
      />
    </Dialog>
  );
}
