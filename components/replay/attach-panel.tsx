'use client';

import type { ReactNode } from 'react';
import { stopAttachedRunAction, submitAgentReplyAction } from '@/app/actions';
import { formatCount } from '@/lib/support/text';
import { formatTurnAsPrompt, type HarnessTurn } from '@/lib/target/harness/turn';
import { ServerActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { CopyableText } from '../ui/copyable-text';
import { ErrorAlert, TextArea } from '../ui/form';
import { readFormField } from '../ui/form-dialog';
import { TitledSection } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';
import { useSessionStorage } from '../ui/use-session-storage';

/**
 * One turn of a run with an attached MCP client: the servers and prompt to copy into the client, and a field for its
 * reply.
 */
export function AttachedClientPanel({ run, handover }: { run: string; handover: HarnessTurn }): ReactNode {
  const { turn, mcpServers, message } = handover;
  const [typed = '', setTyped] = useSessionStorage<string>(`reply:${run}:${turn}`);
  const reply = useServerAction((text: string) => submitAgentReplyAction(run, turn, text));
  return (
    <TitledSection title={`Waiting for your client, turn ${turn}`}>
      <CopyableText
        title={`1. Connect it to ${formatCount(Object.keys(mcpServers).length, 'server')}`}
        text={JSON.stringify({ mcpServers }, null, 1)}
      />
      <CopyableText title="2. Give it this" text={turn === 1 ? formatTurnAsPrompt(handover) : message} />
      <form
        className="mt-1.5 flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          reply.mutate(readFormField(new FormData(event.currentTarget), 'reply'));
        }}
      >
        <TextArea
          name="reply"
          label="3. Paste its reply"
          hint="Or have it call reply_to_user."
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <ErrorAlert text={reply.error?.message} />
        <div className="flex justify-end gap-2">
          <ServerActionButton
            confirm="Stop this run? What was done so far is judged."
            action={() => stopAttachedRunAction(run, turn)}
          >
            Stop
          </ServerActionButton>
          <Button type="submit" tone="primary" disabled={reply.isPending || reply.isSuccess}>
            Send to the user
          </Button>
        </div>
      </form>
    </TitledSection>
  );
}
