import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { capitalise } from '@/lib/support/text';
import { Canvas } from '../explore/canvas';
import { TONES, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Empty } from '../ui/empty';
import type { Entry } from './entry';
import { pathPicture } from './path-picture';
import { StopView } from './stop-view';
import type { Position } from './use-position';
import { Waiting } from './waiting';

const SEVERITY_TONES = { critical: 'harm', high: 'harm', medium: 'caution', low: 'plain' } as const;

/** A badge that grows with the slide. */
const Tag = ({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode => (
  <span className={clsx('whitespace-nowrap rounded-md px-[0.55em] py-[0.15em] font-medium text-[0.85em]', TONES[tone])}>
    {children}
  </span>
);

export function FindingSlide({
  entry,
  position: { walk, retry, toStop },
}: {
  entry: Entry;
  position: Position;
}): ReactNode {
  const { title, severity, level, isObserved, status, harm } = entry;
  const { path, at = 0 } = walk ?? {};
  const picture = useMemo(() => path && pathPicture(path, harm, at), [path, harm, at]);
  return (
    <>
      <header className="flex items-center gap-[0.5em] px-[1.5em] pt-[1em] pb-[0.7em]">
        <h1 className="flex-1 font-semibold text-[1.6em] leading-tight tracking-tight">{title}</h1>
        {status !== 'open' && <Tag tone={status === 'fixed' ? 'safe' : 'caution'}>{capitalise(status)}</Tag>}
        <Tag tone={SEVERITY_TONES[severity]}>{capitalise(severity)}</Tag>
        <Tag tone={isObserved ? 'harm' : 'plain'}>{level}</Tag>
      </header>
      {walk && picture ? (
        <>
          <div className="grid h-[29vh] min-h-48 shrink-0 border-y text-[13px]">
            <Canvas picture={picture} onOpen={(place) => toStop(Number(place))} isInline />
          </div>
          <StopView key={`${entry.fingerprint} ${at}`} entry={entry} {...walk} />
        </>
      ) : retry ? (
        <Empty title="This finding could not be loaded" text="HarmFlow may have stopped, or its runs been dismissed.">
          <Button tone="primary" onClick={retry}>
            Try again
          </Button>
        </Empty>
      ) : (
        <Waiting text="Tracing the path…" />
      )}
    </>
  );
}
