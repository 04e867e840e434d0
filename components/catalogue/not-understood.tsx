import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import { capitalise, formatCount } from '@/lib/support/text';
import { BorderedList } from '../ui/bordered-list';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import type { CatalogueLinkBuilder } from './query';

const MAX_LISTED = 8;

/** The writes that no rule could place, for the analyst to correct first. */
export function NotUnderstoodTools({ graph, linkTo }: { graph: Graph; linkTo: CatalogueLinkBuilder }): ReactNode {
  const rows = [...graph.profiles].flatMap(([tool, profiles]) =>
    profiles
      .flatMap(({ acts, action }) =>
        acts.flatMap(({ kind, reason }) => (kind === 'unknown' ? { tool, action: action?.value, reason } : [])),
      )
      .slice(0, 1),
  );
  if (rows.length === 0) return null;
  return (
    <TitledSection title="Not understood">
      <p className="rounded-md bg-caution-soft px-3 py-2 text-caution">
        The rules could not place {formatCount(rows.length, 'write')}. Each counts as possibly harmful until you edit
        its profile and say which harms it can do, or that it can do none.
      </p>
      <BorderedList>
        {rows.slice(0, MAX_LISTED).map(({ tool, action, reason }) => (
          <li key={tool} className="flex-wrap gap-y-0">
            <Link href={linkTo({ tool, action })} prefetch={false} className="mr-auto hover:underline">
              <ToolName id={tool} />
            </Link>
            <span className="wrap-anywhere text-muted text-xs">{capitalise(reason)}</span>
          </li>
        ))}
        {rows.length > MAX_LISTED && (
          <li>
            <Link
              href={linkTo({ show: 'unknown', page: undefined })}
              prefetch={false}
              className="underline underline-offset-2"
            >
              List all {rows.length.toLocaleString('en')} on the left
            </Link>
          </li>
        )}
      </BorderedList>
    </TitledSection>
  );
}
