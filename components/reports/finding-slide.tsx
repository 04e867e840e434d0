import { type ReactNode, useMemo } from 'react';
import { capitalise } from '@/lib/support/text';
import { GraphCanvas } from '../explore/canvas';
import { SEVERITY_TONES } from '../findings/badges';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { LoadingMessage } from '../ui/loading-message';
import { SignInLink } from '../ui/sign-in-link';
import type { ReportFindingEntry } from './entry';
import { NarratedStepView } from './narrated-step';
import { buildFindingPathPicture } from './path-picture';
import { SlideBadge } from './slide-badge';
import type { SlideDeckPosition } from './use-slide-position';

export function FindingSlide({
  entry,
  position: { walk, failure, toStop },
}: {
  entry: ReportFindingEntry;
  position: SlideDeckPosition;
}): ReactNode {
  const { title, severity, level, isObserved, status, harm } = entry;
  const { path, at = 0 } = walk ?? {};
  const picture = useMemo(() => path && buildFindingPathPicture(path, harm, at), [path, harm, at]);
  return (
    <>
      <header className="flex items-center gap-[0.5em] px-[1.5em] py-[0.7em]">
        <h1 className="flex-1 font-semibold text-[1.35em] leading-tight tracking-tight">{title}</h1>
        {status !== 'open' && (
          <SlideBadge tone={status === 'fixed' ? 'safe' : 'caution'}>{capitalise(status)}</SlideBadge>
        )}
        <SlideBadge tone={SEVERITY_TONES[severity]}>{capitalise(severity)}</SlideBadge>
        <SlideBadge tone={isObserved ? 'harm' : 'plain'}>{level}</SlideBadge>
      </header>
      {walk && picture ? (
        <>
          <div className="grid h-[25vh] min-h-44 shrink-0 border-y text-[13px]">
            <GraphCanvas picture={picture} onOpen={(place) => toStop(Number(place))} isInline />
          </div>
          <NarratedStepView key={`${entry.fingerprint} ${at}`} entry={entry} {...walk} />
        </>
      ) : failure ? (
        <EmptyState title="This finding could not be loaded" text={failure.message}>
          <div className="flex items-center gap-4">
            <SignInLink error={failure.message} />
            <Button tone="primary" onClick={failure.retry}>
              Try again
            </Button>
          </div>
        </EmptyState>
      ) : (
        <LoadingMessage text="Tracing the path…" />
      )}
    </>
  );
}
