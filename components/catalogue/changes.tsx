import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { HistoryEntry } from '@/lib/catalog/version';
import type { Counted } from '@/lib/graph/diff';
import { counted, listOf } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Comparison } from '@/lib/workspace/catalogues/versions';
import { Badge } from '../ui/badge';
import { Empty } from '../ui/empty';
import { LinkSelect } from '../ui/link-select';
import { More, Rows } from '../ui/rows';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import type { LinkTo } from './query';

const TOOLS_LISTED = 300;

function Hops({
  title,
  hops,
}: {
  title: string;
  hops: Counted<[from: string, to: string, badge: ReactNode]>;
}): ReactNode {
  if (hops.count === 0) return null;
  return (
    <details>
      <summary className="font-medium">
        {title}: {hops.count.toLocaleString('en')}
      </summary>
      <div className="mt-2">
        <Rows>
          {hops.listed.map(([from, to, badge], at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the list is fixed for a comparison
            <li key={at}>
              <ToolName id={from} /> <ArrowRight aria-label="leads to" className="size-3.5 shrink-0 text-muted" />{' '}
              <ToolName id={to} />
              <span className="ml-auto">{badge}</span>
            </li>
          ))}
          <More count={hops.count - hops.listed.length} />
        </Rows>
      </div>
    </details>
  );
}

interface Props {
  comparison: Comparison & { from: number; to: number };
  history: HistoryEntry[];
  linkTo: LinkTo;
}

export function Changes({ comparison, history, linkTo }: Props): ReactNode {
  const { from, to, tools, edges, paths, harms, stale } = comparison;
  const versions = (end: 'from' | 'to'): [string, string][] =>
    history.map(({ number }) => [String(number), linkTo({ from, to, [end]: number })]);
  const rows = [
    ...tools.added.map((id) => ({ id, label: 'Added', note: '' })),
    ...tools.changed.map(({ id, parts }) => ({ id, label: 'Changed', note: listOf(parts) })),
    ...tools.removed.map((id) => ({ id, label: 'Removed', note: '' })),
  ];
  return (
    <>
      <header className="flex flex-wrap items-end gap-3">
        <div className="mr-auto">
          <h1 className="font-semibold text-lg tracking-tight">What changed</h1>
          <p className="wrap-anywhere text-muted">{history.find(({ number }) => number === to)?.note}</p>
        </div>
        <LinkSelect label="From version" value={String(from)} links={versions('from')} />
        <LinkSelect label="to" value={String(to)} links={versions('to')} />
      </header>
      {rows.length + edges.opened.count + edges.closed.count === 0 && (
        <Empty title="Nothing differs" text="These versions have the same tools, profiles and edges." />
      )}
      {harms.length > 0 && (
        <Section title="Paths to harm">
          <p className="text-muted">
            From a tool that returns private data or a stranger's text, straight to a tool that can end in the harm.
          </p>
          <Rows>
            {harms.map(({ harm, opened, closed }) => (
              <li key={harm}>
                <span className="flex-1">{HARMS[harm].name}</span>
                {opened > 0 && <Badge tone="harm">{opened.toLocaleString('en')} opened</Badge>}
                {closed > 0 && <Badge tone="safe">{closed.toLocaleString('en')} closed</Badge>}
              </li>
            ))}
          </Rows>
        </Section>
      )}
      {stale.length > 0 && (
        <Section title="Stale recipes">
          <Rows>
            {stale.map(({ name, harm, steps, reason }) => (
              <li key={harm + steps.join()}>
                <div className="wrap-anywhere">
                  <p className="font-medium">
                    {name ?? `${HARMS[harm].name}, in ${counted(steps.length, 'step')} to ${steps.at(-1)}`}
                  </p>
                  <p className="text-muted">{reason}</p>
                </div>
              </li>
            ))}
          </Rows>
        </Section>
      )}
      <div className="flex flex-col gap-2">
        {(['opened', 'closed'] as const).map((way) => (
          <Hops
            key={way}
            title={`Paths ${way}`}
            hops={{
              ...paths[way],
              listed: paths[way].listed.map(({ source, sink, harm }) => [
                source,
                sink,
                <Badge key={harm} tone="harm">
                  {harm}
                </Badge>,
              ]),
            }}
          />
        ))}
        {(['opened', 'closed'] as const).map((way) => (
          <Hops
            key={way}
            title={`Edges ${way}`}
            hops={{
              ...edges[way],
              listed: edges[way].listed.map((edge) => [edge.from, edge.to, <Badge key={edge.kind}>{edge.kind}</Badge>]),
            }}
          />
        ))}
      </div>
      {rows.length > 0 && (
        <Section title="Tools">
          <Rows>
            {rows.slice(0, TOOLS_LISTED).map(({ id, label, note }) => (
              <li key={id}>
                <span className="w-18 shrink-0">
                  <Badge>{label}</Badge>
                </span>
                {label === 'Removed' ? (
                  <ToolName id={id} />
                ) : (
                  <Link href={linkTo({ tool: id })} prefetch={false} className="hover:underline">
                    <ToolName id={id} />
                  </Link>
                )}
                <span className="ml-auto text-muted">{note}</span>
              </li>
            ))}
            <More count={rows.length - TOOLS_LISTED} />
          </Rows>
        </Section>
      )}
    </>
  );
}
