import { useEffect, useEffectEvent } from 'react';

/**
 * Space goes forward, and Shift with Space goes back. Space still presses a button that was reached with Tab, but not
 * one that only kept the focus from a click: after a click on Back, it would go back again.
 */
export function useSpaceToStep(step: (by: 1 | -1) => void): void {
  const onStep = useEffectEvent(step);
  useEffect(() => {
    let isTabbing = false;
    const listeners = new AbortController();
    const { signal } = listeners;
    function onKeyDown(event: KeyboardEvent): void {
      const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
      if (key === 'Tab') isTabbing = true;
      if (key !== ' ' || ctrlKey || metaKey || altKey || !(target instanceof HTMLElement)) return;
      if (target.closest('input, select, textarea, dialog') || (isTabbing && target.matches('button'))) return;
      event.preventDefault();
      // Some browsers press the focused button when the key comes up, whatever became of its going down.
      if (target.matches('button')) target.blur();
      onStep(shiftKey ? -1 : 1);
    }
    document.addEventListener('keydown', onKeyDown, { signal });
    document.addEventListener(
      'pointerdown',
      () => {
        isTabbing = false;
      },
      { signal },
    );
    return () => listeners.abort();
  }, []);
}
