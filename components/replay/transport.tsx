import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';
import type { Cursor } from './use-cursor';

export function Transport({ cursor }: { cursor: Cursor }): ReactNode {
  const { step, count, playing, go, togglePlay } = cursor;
  return (
    <div className="flex justify-center gap-1 border-t p-2 [&_svg]:size-4">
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
