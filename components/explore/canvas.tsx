'use client';

import dynamic from 'next/dynamic';
import { useRouter } from 'next/navigation';
import { type ReactNode, useCallback, useTransition } from 'react';
import type { EdgeKind } from '@/lib/profile/profile';
import { Spinner } from '../ui/badge';
import { EDGE_KIND_LABELS, type GraphPicture } from './picture';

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

const LEGEND: { kind: EdgeKind; dashes?: string }[] = [
  { kind: 'reference' },
  { kind: 'address', dashes: '1.5 3' },
  { kind: 'content', dashes: '6 4' },
];

interface Props {
  picture: GraphPicture;
  onOpen?(href: string): void;
  /** True inside a scrolling page, where the mouse wheel must not zoom the graph. */
  isInline?: boolean;
}

/** A click on a node navigates to its link, or calls `onOpen` with the link if that is given. */
export function GraphCanvas({ picture, onOpen, isInline }: Props): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const open = useCallback((href: string) => startTransition(() => router.push(href)), [router]);
  const legend = LEGEND.filter(({ kind }) => picture.edges.some((edge) => edge.kind === kind));
  return (
    <section aria-label="Graph" className="relative min-w-0">
      <p className="absolute top-3 left-4 flex items-center gap-2 font-medium text-muted">
        {picture.caption} {pending && <Spinner />}
      </p>
      {picture.nodes.length === 0 && (
        <p className="absolute inset-0 grid place-items-center text-muted">There is nothing to draw.</p>
      )}
      <CytoscapeView picture={picture} onOpen={onOpen ?? open} isInline={isInline} />
      <ul aria-label="What the edges carry" className="absolute bottom-3.5 left-4 flex gap-3 text-muted text-xs">
        {legend.map(({ kind, dashes }) => (
          <li key={kind} className="flex items-center gap-1.5">
            <svg width="18" height="4" aria-hidden="true">
              <path d="M0 2h18" stroke="currentColor" strokeWidth="1.5" strokeDasharray={dashes} />
            </svg>
            {EDGE_KIND_LABELS[kind]}
          </li>
        ))}
      </ul>
    </section>
  );
}
