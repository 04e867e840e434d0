import { useEffect, useEffectEvent } from 'react';

/**
 * Shortcuts by `event.key`, with `mod+` for Ctrl or ⌘. None fires in a dialog or while someone is typing, except
 * those named in `always`.
 */
export function useKeys(
  keys: Record<string, ((event: KeyboardEvent) => void) | undefined>,
  always: string[] = [],
): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const name =
      event.metaKey || event.ctrlKey ? `mod+${event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}` : event.key;
    const isBusy =
      event.target instanceof Element && event.target.closest('input:not([type=checkbox]), select, textarea, dialog');
    const act = Object.hasOwn(keys, name) ? keys[name] : undefined;
    if (!act || event.altKey || (isBusy && !always.includes(name))) return;
    event.preventDefault();
    act(event);
  });
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}
