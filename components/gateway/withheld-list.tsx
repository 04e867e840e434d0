'use client';

import { type ReactNode, useState } from 'react';
import { acceptWithheldToolAction } from '@/app/fixes/gateway/actions';
import { formatCount } from '@/lib/support/text';
import type { WithheldTool } from '@/lib/workspace/gateway/withheld';
import { DescriptionFlagNote } from '../catalogue/flag-note';
import { ChangedContentView } from '../replay/changed-content';
import { Badge } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';
import { LocalDateTime } from '../ui/time';
import { useServerAction } from '../ui/use-server-action';
import { useIsSettled } from './use-settled';

interface CardProps {
  latest: WithheldTool;
  /** Changes when the card moves on the page. */
  place: string;
  isBusy: boolean;
  onAccept(digest: string): void;
}

function WithheldToolCard({ latest, place, isBusy, onAccept }: CardProps): ReactNode {
  // A definition is never swapped under the eyes of the person who is reading it.
  const [shown, setShown] = useState(latest);
  const { tool, gateway, isNew, seenAt, diff, flags, maskedLength, digest } = shown;
  const isSettled = useIsSettled(`${place} ${digest}`);
  const content = {
    title: isNew ? 'Its definition' : 'Changes to the pinned definition',
    lines: diff.map(({ sign, text }) => ({ sign, cells: [text] })),
    more: 0,
  };
  return (
    <li aria-label={tool} className="flex flex-col gap-3 rounded-lg border bg-panel p-4">
      <div className="flex items-start gap-3">
        <div className="wrap-anywhere min-w-0 flex-1">
          <h3 className="font-mono font-semibold">{tool}</h3>
          <p className="text-muted text-xs">
            {gateway} · seen <LocalDateTime at={seenAt} />
          </p>
        </div>
        {flags.length > 0 && <Badge tone="harm">Flagged</Badge>}
        <Badge tone="caution">{isNew ? 'New' : 'Changed'}</Badge>
      </div>
      {flags.map((flag) => (
        <DescriptionFlagNote key={flag.sentence} flag={flag} />
      ))}
      {diff.length > 0 && <ChangedContentView content={content} marks={new Map()} />}
      <div className="flex items-center gap-2">
        <p className="flex-1 text-caution">
          {digest !== latest.digest
            ? 'The server has changed this tool again.'
            : maskedLength > 0 &&
              `${formatCount(maskedLength, 'character')} that look like credentials are masked. Read them at the server before you accept.`}
        </p>
        {digest === latest.digest ? (
          <SingleClickButton disabled={!isSettled || isBusy} onClick={() => onAccept(digest)}>
            Accept this definition
          </SingleClickButton>
        ) : (
          <Button onClick={() => setShown(latest)}>Show the latest</Button>
        )}
      </div>
    </li>
  );
}

export function WithheldToolList({
  tools,
  pinnedServers,
}: {
  tools: WithheldTool[];
  pinnedServers: number;
}): ReactNode {
  const accept = useServerAction(acceptWithheldToolAction);
  const keys = tools.map(({ gateway, tool }) => JSON.stringify([gateway, tool]));
  return (
    <TitledSection title="Withheld tools">
      <p className="text-muted">
        {tools.length > 0
          ? 'These differ from what was pinned. A gateway does not serve them until you accept them.'
          : `None. The tools of ${formatCount(pinnedServers, 'server')} are pinned.`}
      </p>
      <ul className="flex flex-col gap-3 empty:hidden">
        {tools.map((tool, at) => (
          <WithheldToolCard
            key={keys[at]}
            latest={tool}
            place={keys.slice(0, at).join()}
            isBusy={accept.isPending}
            onAccept={(digest) => accept.mutate(digest)}
          />
        ))}
      </ul>
      <ErrorAlert text={accept.error?.message} />
    </TitledSection>
  );
}
