import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatCount } from '@/lib/support/text';
import type { ChangedContent } from '@/lib/trace/changed-content';
import { HighlightedText, type TextHighlights } from './highlighted-text';

const SIGNS = {
  '-': { label: 'Removed', shown: '−', style: 'bg-harm-soft' },
  '+': { label: 'Added', shown: '+', style: 'bg-safe-soft' },
  ' ': { label: 'Unchanged', shown: '', style: '' },
};

/** The lines of a file, or the rows of a table, that a call removed and added. */
export function ChangedContentView({ content, marks }: { content: ChangedContent; marks: TextHighlights }): ReactNode {
  const { title, columns, lines, more } = content;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <figure tabIndex={0} aria-label={title} className="overflow-x-auto rounded-lg border bg-panel font-mono text-xs">
      <figcaption className="wrap-anywhere sticky left-0 border-b px-3 py-1.5 font-medium">{title}</figcaption>
      <table className="w-full leading-[18px]">
        {columns && (
          <thead className="text-left text-muted">
            <tr>
              <td />
              {columns.map((name) => (
                <th key={name} className="py-1 pr-4 font-normal">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody className="align-top">
          {lines.map(({ sign, cells }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
            <tr key={at} className={SIGNS[sign].style}>
              <td className="w-7 select-none pl-3">
                <span aria-hidden>{SIGNS[sign].shown}</span>
                <span className="sr-only">{SIGNS[sign].label}</span>
              </td>
              {cells.map((cell, column) => (
                <td
                  key={columns?.[column] ?? ''}
                  className={clsx('whitespace-pre-wrap pr-4', columns ? 'max-w-80 break-words' : 'wrap-anywhere')}
                >
                  <HighlightedText text={cell} marks={marks} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p className="border-t px-3 py-1 font-sans text-muted">And {formatCount(more, 'more line')}.</p>}
    </figure>
  );
}
