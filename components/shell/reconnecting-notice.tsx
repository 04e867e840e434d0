import { type ReactNode, useSyncExternalStore } from 'react';
import { Spinner } from '../ui/badge';
import { isServerAway, subscribeToServerConnection } from '../ui/server-connection';

export function ReconnectingNotice(): ReactNode {
  const isAway = useSyncExternalStore(subscribeToServerConnection, isServerAway, () => false);
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-0 bottom-4 z-50 flex justify-center px-4">
      {isAway && (
        <p className="flex items-center gap-2 rounded-full border bg-panel px-3.5 py-1.5 text-muted shadow-md">
          <Spinner />
          <span>
            <b className="font-medium text-ink">Reconnecting…</b> This page carries on when HarmFlow is back.
          </span>
        </p>
      )}
    </div>
  );
}
