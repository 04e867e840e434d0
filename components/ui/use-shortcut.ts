import { useHotkeys } from 'react-hotkeys-hook';
import { isSelectTakingKeys } from './select-keys';

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element &&
  (isSelectTakingKeys(target) ||
    target.matches('input:not([type=checkbox], [type=range]), textarea, dialog, dialog *'));

/** Shift alone is no modifier, since layouts differ in whether `?`, `/` or a digit needs it. */
const isModified = ({ ctrlKey, metaKey, altKey, key }: KeyboardEvent): boolean =>
  ctrlKey || metaKey || altKey || /^[A-Z]$/.test(key);

/** Binds `j, right` or `ctrl+k, meta+k`, by the character typed. Only `always` lets it fire in a field or a dialog. */
export function useShortcut(keys: string, act?: (event: KeyboardEvent) => void, { always = false } = {}): void {
  const isPlain = !keys.includes('+');
  useHotkeys(keys, (event) => act?.(event), {
    useKey: true,
    preventDefault: Boolean(act),
    enableOnFormTags: true,
    enableOnContentEditable: always,
    ignoreModifiers: isPlain,
    ignoreEventWhen: (event) => (isPlain && isModified(event)) || (!always && isTyping(event)),
  });
}
