import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONE_CLASSES = {
  primary: 'bg-ink px-3 text-panel hover:opacity-85',
  plain: 'border bg-panel px-3 hover:bg-raised',
  icon: 'w-8 text-muted hover:bg-raised hover:text-ink',
};
export type ButtonTone = keyof typeof TONE_CLASSES;

export const getButtonClasses = (tone: ButtonTone = 'plain'): string =>
  clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium outline-offset-2',
    'disabled:pointer-events-none disabled:opacity-40 [&_svg]:size-3.5',
    TONE_CLASSES[tone],
  );

export function Button({ tone, className, ...rest }: ComponentProps<'button'> & { tone?: ButtonTone }): ReactNode {
  return <button type="button" className={clsx(getButtonClasses(tone), className)} {...rest} />;
}

/**
 * A button that ignores the second click of a double click. After a quick response, that click would start the action
 * again, or hit the button that took this one's place.
 */
export const SingleClickButton = ({ onClick, ...rest }: ComponentProps<typeof Button>): ReactNode => (
  <Button {...rest} onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))} />
);

export function IconButton({ label, ...rest }: ComponentProps<'button'> & { label: string }): ReactNode {
  return <Button tone="icon" aria-label={label} title={label} {...rest} />;
}
