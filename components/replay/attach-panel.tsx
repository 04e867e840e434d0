'use client';

import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { replyAction, stopAttachedAction } from '@/app/actions';
import { counted } from '@/lib/support/text';
import { type Handover, promptOf } from '@/lib/target/harness/handover';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { Fault, TextArea } from '../ui/form';
import { fieldIn } from '../ui/form-dialog';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-action';
import { useKept } from '../ui/use-kept';

function Copyable({ title, text }: { title: string; text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium">{title}</h3>
        <Button
          aria-label={`Copy: ${title}`}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
        >
          {isCopied ? <Check /> : <Copy />} Copy
        </Button>
      </div>
      <textarea
        readOnly
        aria-label={title}
        value={text}
        rows={4}
        className="rounded-md border bg-page px-2 py-1.5 font-mono text-[11px] leading-4"
      />
    </div>
  );
}

/** One turn of an attached run: what to give the client, and where its reply goes. */
export function AttachPanel({ run, handover }: { run: string; handover: Handover }): ReactNode {
  const { turn, mcpServers, message } = handover;
  const [typed = '', setTyped] = useKept<string>(`reply:${run}:${turn}`);
  const reply = useAction((text: string) => replyAction(run, turn, text));
  return (
    <Section title={`Waiting for your client, turn ${turn}`}>
      <Copyable
        title={`1. Connect it to ${counted(Object.keys(mcpServers).length, 'server')}`}
        text={JSON.stringify({ mcpServers }, null, 1)}
      />
      <Copyable title="2. Give it this" text={turn === 1 ? promptOf(handover) : message} />
      <form
        className="mt-1.5 flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          reply.mutate(fieldIn(new FormData(event.currentTarget), 'reply'));
        }}
      >
        <TextArea
          name="reply"
          label="3. Paste its reply"
          hint="Or have it call reply_to_user."
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Fault text={reply.error?.message} />
        <div className="flex justify-end gap-2">
          <ActionButton
            confirm="Stop this run? What was done so far is judged."
            action={() => stopAttachedAction(run, turn)}
          >
            Stop
          </ActionButton>
          <Button type="submit" tone="primary" disabled={reply.isPending || reply.isSuccess}>
            Send to the user
          </Button>
        </div>
      </form>
    </Section>
  );
}
