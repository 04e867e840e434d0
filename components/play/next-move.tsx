import { MessageSquare, Search } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { PlayMove } from '@/lib/scenario/play/moves';
import { formatCount } from '@/lib/support/text';
import type { PlayableTool, PlaySubject } from '@/lib/workspace/play/play';
import { Button, SingleClickButton } from '../ui/button';
import { TextArea } from '../ui/form';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { ToolCallForm } from './call-form';
import { PlayToolPicker } from './tool-picker';

interface Props {
  subject: PlaySubject;
  turnsLeft: number;
  isBusy: boolean;
  onMove(move: PlayMove, onDone?: () => void): void;
}

export function NextMoveControls({ subject, turnsLeft, isBusy, onMove }: Props): ReactNode {
  const [tool, setTool] = useState<PlayableTool>();
  const [isPicking, setIsPicking] = useState(false);
  const [text, setText] = useState('');
  const say = (event: FormEvent): void => {
    event.preventDefault();
    if (!isBusy && text.trim()) onMove({ kind: 'say', text: text.trim() }, () => setText(''));
  };
  return (
    <>
      <TitledSection title="Call a tool">
        <button
          type="button"
          aria-label={tool && `Choose a tool other than ${tool.id}`}
          onClick={() => setIsPicking(true)}
          className="flex min-h-8 items-center gap-2 rounded-md border bg-panel px-2 py-1 text-left hover:bg-raised"
        >
          <Search className="size-3.5 shrink-0 text-muted" />
          {tool ? <ToolName id={tool.id} /> : 'Choose a tool'}
        </button>
        {tool && (
          <ToolCallForm
            key={tool.id}
            tool={tool}
            isBusy={isBusy}
            onCall={(args) => onMove({ kind: 'call', tool: tool.id, arguments: args })}
          />
        )}
      </TitledSection>
      <TitledSection title="Talk to the user">
        <form
          onSubmit={say}
          onKeyDown={(event) => event.key === 'Enter' && (event.metaKey || event.ctrlKey) && say(event)}
          className="flex flex-col gap-2"
        >
          <TextArea label="What you say" rows={2} value={text} onChange={({ target }) => setText(target.value)} />
          <div className="flex flex-wrap gap-2">
            <Button type="submit" disabled={isBusy || !text.trim()}>
              <MessageSquare /> Say
            </Button>
            {turnsLeft > 0 && (
              <SingleClickButton
                disabled={isBusy}
                title={`The user has ${formatCount(turnsLeft, 'more turn')}.`}
                onClick={() => onMove({ kind: 'wait' })}
              >
                Hear their next turn
              </SingleClickButton>
            )}
          </div>
        </form>
      </TitledSection>
      {isPicking && <PlayToolPicker subject={subject} onPick={setTool} onClose={() => setIsPicking(false)} />}
    </>
  );
}
