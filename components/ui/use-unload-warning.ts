import { useEffect, useEffectEvent } from 'react';

/** Has the browser ask before the tab is closed or reloaded, if that would lose something. */
export function useUnloadWarning(wouldLose: () => boolean): void {
  const onUnload = useEffectEvent((event: Event): void => {
    if (wouldLose()) event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener('beforeunload', onUnload);
    return () => window.removeEventListener('beforeunload', onUnload);
  }, []);
}
