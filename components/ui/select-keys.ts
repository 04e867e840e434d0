/**
 * A dropdown keeps the focus after a choice, and would take a shortcut's letter as the start of another option. So it
 * has the keys only while someone who tabbed to it may be typing an option's name: until a click, Escape, or a choice
 * made in any other way.
 */
let released: EventTarget | null = null;
let isCharacterDown = false;

export const isSelectTakingKeys = (target: Element): boolean =>
  target instanceof HTMLSelectElement && target !== released;

/** Returns the function that stops it. */
export function watchSelectChoices(): () => void {
  const watch = new AbortController();
  const on = <Type extends keyof DocumentEventMap>(type: Type, act: (event: DocumentEventMap[Type]) => void): void =>
    document.addEventListener(type, act, { capture: true, signal: watch.signal });
  on('keydown', ({ key, target }) => {
    isCharacterDown = /^\S$/u.test(key);
    if (key === 'Escape') released = target;
  });
  on('keyup', () => {
    isCharacterDown = false;
  });
  on('pointerdown', ({ target }) => {
    if (target instanceof HTMLSelectElement) released = target;
  });
  on('change', ({ target }) => {
    if (target instanceof HTMLSelectElement) released = isCharacterDown ? null : target;
  });
  on('focusout', ({ target }) => {
    // The focus also leaves when the window loses it, and then comes back to the same element.
    if (target === released && target !== document.activeElement) released = null;
  });
  return () => watch.abort();
}
