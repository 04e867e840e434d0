import type { ReactNode } from 'react';
import type { DescriptionFlag } from '@/lib/profile/description-flags';

/** The children name the tool, where the screen does not. */
export function DescriptionFlagNote({ flag, children }: { flag: DescriptionFlag; children?: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1 py-1">
      <p className="text-muted text-xs">
        {children} In <code>{flag.where}</code>. {flag.reason}
      </p>
      <blockquote className="rounded-md bg-harm-soft px-2.5 py-1.5 text-harm">{flag.sentence}</blockquote>
    </div>
  );
}
