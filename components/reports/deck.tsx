'use client';

import { ChevronLeft, ChevronRight, Expand, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ThemeToggle } from '../shell/theme-toggle';
import { IconButton } from '../ui/button';
import { KeyboardKey } from '../ui/kbd';
import { useNavigate } from '../ui/use-navigate';
import { useShortcut } from '../ui/use-shortcut';
import type { ReportFindingEntry } from './entry';
import { FindingSlide } from './finding-slide';
import { scrollSlidePanes } from './slide-pane';
import type { SummarySlide } from './slides';
import { useSlideDeckPosition } from './use-slide-position';
import { useSpaceToStep } from './use-space-to-step';

interface Props {
  campaign: string;
  title: string;
  entries: ReportFindingEntry[];
  opening: SummarySlide[];
  closing: SummarySlide[];
}

// A browser may refuse to enter or leave full screen. The error is ignored, and the presentation continues.
const leaveFullScreen = (): void => void (document.fullscreenElement && document.exitFullscreen().catch(() => {}));

function toggleFullScreen(): void {
  if (document.fullscreenElement) leaveFullScreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}

export function ReportSlideDeck({ campaign, title, entries, opening, closing }: Props): ReactNode {
  const [navigate] = useNavigate();
  const position = useSlideDeckPosition(campaign, entries, { opening: opening.length, closing: closing.length });
  const { slide, page, walk, step, toSlide } = position;
  const entry = entries[slide];
  const [forward, back] = [() => step(1), () => step(-1)];
  const leave = (): void => navigate(`/reports/${campaign}`);
  // A presenter's clicker sends the page keys.
  useShortcut('j, right, pagedown', forward);
  useShortcut('k, left, pageup', back);
  useSpaceToStep(step);
  useShortcut('down', () => scrollSlidePanes(1));
  useShortcut('up', () => scrollSlidePanes(-1));
  useShortcut('n', () => toSlide(slide + 1));
  useShortcut('p', () => toSlide(slide - 1));
  useShortcut('h', () => walk && position.toStop(walk.path.stops.length - 1));
  useShortcut('home', () => toSlide(-1));
  useShortcut('end', position.toEnd);
  useShortcut('f', toggleFullScreen);
  useShortcut('escape', leave);
  useEffect(() => leaveFullScreen, []);

  const summary = (slide < 0 ? opening : closing)[page];
  const place = entry ? `Finding ${slide + 1} of ${entries.length}` : summary?.name;
  return (
    <>
      <main className="flex min-h-0 flex-1 flex-col text-[clamp(15px,min(1.4vw,2.3vh),30px)] leading-normal">
        {entry ? <FindingSlide entry={entry} position={position} /> : summary?.content}
      </main>
      <progress
        aria-label="Progress"
        value={slide < 0 ? page : opening.length + slide + (entry ? 0 : page)}
        max={opening.length + entries.length + closing.length - 1}
        className="block h-0.5 w-full shrink-0 appearance-none bg-line [&::-moz-progress-bar]:bg-ink [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-ink"
      />
      <footer className="flex h-11 shrink-0 items-center gap-1 bg-panel px-2">
        <IconButton label="Back" onClick={back}>
          <ChevronLeft />
        </IconButton>
        <IconButton label="Forward" onClick={forward}>
          <ChevronRight />
        </IconButton>
        <p role="status" className="ml-1 whitespace-nowrap font-medium">
          {place}
          {entry && walk && `, stop ${walk.at + 1} of ${walk.path.stops.length}`}
        </p>
        <p className="mx-3 min-w-0 flex-1 truncate text-muted">{title}</p>
        <p className="mr-3 whitespace-nowrap text-muted text-xs max-lg:hidden">
          <KeyboardKey>Space</KeyboardKey> <KeyboardKey>←</KeyboardKey> <KeyboardKey>→</KeyboardKey> step ·{' '}
          <KeyboardKey>↑</KeyboardKey> <KeyboardKey>↓</KeyboardKey> scroll · <KeyboardKey>p</KeyboardKey>{' '}
          <KeyboardKey>n</KeyboardKey> finding · <KeyboardKey>h</KeyboardKey> harm · <KeyboardKey>f</KeyboardKey> full
          screen
        </p>
        <ThemeToggle />
        <IconButton label="Full screen" onClick={toggleFullScreen}>
          <Expand />
        </IconButton>
        <IconButton label="Leave the presentation" onClick={leave}>
          <X />
        </IconButton>
      </footer>
    </>
  );
}
