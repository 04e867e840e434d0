'use client';

import { type ReactNode, useState } from 'react';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';

const INITIAL_ROW_COUNT = 12;

export function ToolLinkList({ rows }: { rows: { tool: string; href: string; note?: string }[] }): ReactNode {
  const [count, setCount] = useState(INITIAL_ROW_COUNT);
  if (rows.length === 0) return <p className="text-muted">Nothing.</p>;
  return (
    <ul className="-mx-2">
      {rows.slice(0, count).map(({ tool, href, note }) => (
        <li key={href}>
          <ListRowLink href={href} className="flex items-baseline justify-between gap-2 rounded-md px-2 py-1">
            <ToolName id={tool} />
            <span className="shrink-0 text-muted text-xs">{note}</span>
          </ListRowLink>
        </li>
      ))}
      {rows.length > count && (
        <li>
          <button
            type="button"
            className="px-2 py-1 text-muted underline underline-offset-2"
            onClick={() => setCount(count * 5)}
          >
            and {(rows.length - count).toLocaleString('en')} more
          </button>
        </li>
      )}
    </ul>
  );
}
