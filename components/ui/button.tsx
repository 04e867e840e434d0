import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  primary: 'bg-ink px-3 text-panel hover:opacity-85',
  plain: 'border bg-panel px-3 hover:bg-raised',
  icon: 'w-8 text-muted hover:bg-raised hover:text-ink',
};
export type ButtonTone = keyof typeof TONES;

export const buttonStyle = (tone: ButtonTone = 'plain'): string =>
  clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium outline-offset-2',
    'disabled:pointer-events-none disabled:opacity-40 [&_svg]:size-3.5',
    TONES[tone],
  );

export function Button({ tone, className, ...rest }: ComponentProps<'button'> & { tone?: ButtonTone }): ReactNode {
  return <button type="button" className={clsx(buttonStyle(tone), className)} {...rest} />;
}

/**
 * For a button that starts something. It ignores the second click of a double click, which after a quick answer would
 * land on the same button again, or on the one that took its place.
 */
export const StartButton = ({ onClick, ...rest }: ComponentProps<typeof Button>): ReactNode => (
  <Button {...rest} onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))} />
);

export function IconButton({ label, ...rest }: ComponentProps<'button'> & { label: string }): ReactNode {
  return <Button tone="icon" aria-label={label} title={label} {...rest} />;
}
