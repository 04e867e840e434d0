import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';
import type { ReplayCursor } from './use-cursor';

export function PlaybackControls({ cursor, inline }: { cursor: ReplayCursor; inline?: boolean }): ReactNode {
  const { step, count, playing, go, togglePlay } = cursor;
  return (
    <div
      className={`flex items-center justify-center border-t p-2 [&_svg]:size-4 ${inline ? '' : 'flex-wrap gap-x-1'}`}
    >
      <input
        type="range"
        aria-label="Scrub through the steps"
        min={1}
        max={Math.max(count, 1)}
        value={step}
        onChange={({ target }) => go(target.valueAsNumber)}
        className={`mx-2 h-6 min-w-0 accent-ink ${inline ? 'order-last flex-1' : 'max-lg:order-last max-lg:flex-1 lg:w-full'}`}
      />
      <IconButton label="First step" disabled={step <= 1} onClick={() => go(1)}>
        <ChevronFirst />
      </IconButton>
      <IconButton label="Previous step (k)" disabled={step <= 1} onClick={() => go(step - 1)}>
        <ChevronLeft />
      </IconButton>
      <IconButton label={playing ? 'Pause' : 'Play'} disabled={count < 2} onClick={togglePlay}>
        {playing ? <Pause /> : <Play />}
      </IconButton>
      <IconButton label="Next step (j)" disabled={step >= count} onClick={() => go(step + 1)}>
        <ChevronRight />
      </IconButton>
      <IconButton label="Last step" disabled={step >= count} onClick={() => go(count)}>
        <ChevronLast />
      </IconButton>
    </div>
  );
}
