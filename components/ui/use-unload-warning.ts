import { useEffect, useEffectEvent } from 'react';

let isLeaving = false;

/**
 * Leaves the page of something that was just deleted. A full load drops every cached page that shows it, and Back does
 * not return here. Nothing asks first, since unsaved edits are kept for as long as the tab is.
 */
export function leaveDeletedPage(href: string): void {
  isLeaving = true;
  window.location.replace(href);
}

/** Has the browser ask before the tab is closed or reloaded, if that would lose something. */
export function useUnloadWarning(wouldLose: () => boolean): void {
  const onUnload = useEffectEvent((event: Event): void => {
    if (!isLeaving && wouldLose()) event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener('beforeunload', onUnload);
    return () => window.removeEventListener('beforeunload', onUnload);
  }, []);
}
