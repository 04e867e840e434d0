import type { ReactNode } from 'react';
import type { Shortest } from '@/lib/graph/shortest';
import { counted } from '@/lib/support/text';
import { Section } from '../ui/section';
import { Panel } from './panel';
import type { LinkTo } from './selection';
import { ToolLinks } from './tool-links';

export function PathPanel({
  from,
  until,
  paths: { layers, count },
  linkTo,
}: {
  from: string;
  until: string;
  paths: Shortest;
  linkTo: LinkTo;
}): ReactNode {
  const lead =
    count > 0
      ? `${counted(count, 'path')} of ${counted(layers.length, 'step')} from ${from}, and none shorter. They are possible in the graph; a recipe shows whether one is feasible.`
      : `Nothing leads there from ${from}, within the filters.`;
  return (
    <Panel back={{ href: linkTo({ tool: from }), label: from }} title={`Paths to ${until}`} lead={lead}>
      {layers.slice(1).map((stops, at) => (
        <Section key={stops[0]?.tool} title={`Step ${at + 2}`}>
          <ToolLinks rows={stops.map(({ tool }) => ({ tool, href: linkTo({ tool }) }))} />
        </Section>
      ))}
    </Panel>
  );
}
