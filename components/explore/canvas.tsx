'use client';

import dynamic from 'next/dynamic';
import { useRouter } from 'next/navigation';
import { type ReactNode, useCallback, useMemo, useTransition } from 'react';
import type { GraphPicture, Point } from '@/lib/picture/picture';
import { DASHES_BY_EDGE_KIND, listLegendEntries } from '@/lib/picture/style';
import { Spinner } from '../ui/badge';
import { buildHref } from '../ui/href';
import { formatExploration, isExplorationFull, parseExploration } from './exploration';
import type { ExploreSelection } from './selection';

const CytoscapeView = dynamic(
  async () => {
    // Waits for the font, because a canvas keeps the font that it first measured its labels in.
    const [view] = await Promise.all([import('./cytoscape-view'), document.fonts.load('13px "Inter Variable"')]);
    return view;
  },
  {
    ssr: false,
    loading: () => <p className="absolute inset-0 grid place-items-center text-muted">Drawing the graph…</p>,
  },
);

interface Props {
  picture: GraphPicture;
  onOpen?(href: string): void;
  /** True inside a scrolling page, where the mouse wheel must not zoom the graph. */
  isInline?: boolean;
  /** With it, a node can be dragged, which pins it in this selection's link. */
  pinsIn?: ExploreSelection;
}

/** A click on a node navigates to its link, or calls `onOpen` with the link if that is given. */
export function GraphCanvas({ picture, onOpen, isInline, pinsIn }: Props): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const open = useCallback((href: string) => startTransition(() => router.push(href)), [router]);
  const pin = useMemo(() => {
    if (!pinsIn || isExplorationFull(pinsIn)) return undefined;
    const exploration = parseExploration(pinsIn);
    // Several nodes can be dropped before the page has the first one's link.
    return (id: string, point: Point): void => {
      exploration.pins.set(id, point);
      open(buildHref('/', { ...pinsIn, ...formatExploration(exploration) }));
    };
  }, [pinsIn, open]);
  return (
    <section aria-label="Graph" className="relative min-w-0">
      <p className="absolute top-3 left-4 flex items-center gap-2 font-medium text-muted">
        {picture.caption} {pending && <Spinner />}
      </p>
      {picture.nodes.length === 0 && (
        <p className="absolute inset-0 grid place-items-center text-muted">There is nothing to draw.</p>
      )}
      <CytoscapeView picture={picture} onOpen={onOpen ?? open} isInline={isInline} onDrop={pin} />
      <ul aria-label="What the edges carry" className="absolute bottom-3.5 left-4 flex gap-3 text-muted text-xs">
        {listLegendEntries(picture).map(([kind, label]) => (
          <li key={kind} className="flex items-center gap-1.5">
            <svg width="18" height="4" aria-hidden="true">
              <path
                d="M0 2h18"
                stroke="currentColor"
                strokeWidth="1.5"
                strokeDasharray={DASHES_BY_EDGE_KIND[kind]?.join(' ')}
              />
            </svg>
            {label}
          </li>
        ))}
      </ul>
    </section>
  );
}
