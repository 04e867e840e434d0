import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';

export const ConfigFileOnlyNotice = ({ what }: { what: string }): ReactNode => (
  <p className="flex gap-2 rounded-md bg-raised px-3 py-2">
    <Lock className="mt-[3px] size-3.5 shrink-0 text-muted" />
    This server asks for a sign-in, so {what} can be set only in its config file.
  </p>
);
