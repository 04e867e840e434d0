'use client';

import clsx from 'clsx';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';

/** Below the last, text is too small for a room, and the pane scrolls. */
const FONT_SCALES = [1, 0.94, 0.88, 0.82];
const SCROLL_SHARE = 0.6;

const countHiddenPixels = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number =>
  scrollHeight - scrollTop - clientHeight;

/** Scrolls the focused pane, or else all of the slide's, since a presenter has no time to give one the focus. */
export function scrollSlidePanes(by: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-slide-pane]')];
  const focused = panes.filter(
    (pane) => pane.contains(document.activeElement) && pane.scrollHeight > pane.clientHeight,
  );
  for (const pane of focused.length > 0 ? focused : panes)
    pane.scrollBy({ top: by * SCROLL_SHARE * pane.clientHeight });
}

interface Props {
  as?: 'section' | 'article';
  label: string;
  /** Classes of the content, whose sizes must be in em. */
  className?: string;
  /** Set where small text would be worse than scrolling. */
  keepsSize?: boolean;
  /** A selector for the element to bring into view. */
  reveal?: string;
  children: ReactNode;
}

/** A part of a slide. Its text shrinks a little to fit, and if that is not enough it scrolls and says so. */
export function SlidePane({ as: Tag = 'section', label, className, keepsSize, reveal, children }: Props): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useLayoutEffect(() => {
    const pane = ref.current;
    if (!pane) return;
    function fitText(pane: HTMLElement): void {
      for (const scale of keepsSize ? [1] : FONT_SCALES) {
        pane.style.fontSize = `${scale}em`;
        if (pane.scrollHeight <= pane.clientHeight) break;
      }
      if (reveal) pane.querySelector(reveal)?.scrollIntoView({ block: 'nearest' });
      setHasMore(countHiddenPixels(pane) > 1);
    }
    const observer = new ResizeObserver(() => fitText(pane));
    observer.observe(pane);
    void document.fonts.ready.then(() => fitText(pane));
    return () => observer.disconnect();
  }, [keepsSize, reveal]);
  return (
    <div className="relative flex min-h-0 min-w-0 flex-1">
      <Tag
        ref={ref}
        data-slide-pane
        aria-label={label}
        tabIndex={0}
        onScroll={({ currentTarget }) => setHasMore(countHiddenPixels(currentTarget) > 1)}
        className="wrap-anywhere flex min-w-0 flex-1 scroll-py-[3.5em] flex-col overflow-y-auto -outline-offset-2"
      >
        <div className={clsx('flex shrink-0 flex-col', className)}>{children}</div>
      </Tag>
      {hasMore && (
        <p
          aria-hidden="true"
          className="pointer-events-none absolute right-[1.2em] bottom-[0.6em] flex items-center gap-[0.3em] rounded-full bg-ink px-[0.7em] py-[0.15em] text-[0.7em] text-panel"
        >
          <ArrowDown className="size-[1.1em]" /> More
        </p>
      )}
    </div>
  );
}
