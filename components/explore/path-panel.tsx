import type { ReactNode } from 'react';
import { serviceOf } from '@/lib/graph/scope';
import type { Shortest } from '@/lib/graph/shortest';
import { unique } from '@/lib/support/lists';
import { counted, listOf } from '@/lib/support/text';
import type { HarmId } from '@/lib/taxonomy/harms';
import { buttonStyle } from '../ui/button';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { Panel } from './panel';
import type { LinkTo } from './selection';
import { ToolLinks } from './tool-links';

interface Props {
  from: string;
  until: string;
  harm?: HarmId;
  paths: Shortest;
  back: string;
  linkTo: LinkTo;
}

export function PathPanel({ from, until, harm, paths: { layers, count }, back, linkTo }: Props): ReactNode {
  const lead =
    count > 0
      ? `${counted(count, 'path')} of ${counted(layers.length, 'step')} from ${from}, and none shorter. They are only possible: a recipe shows what is feasible. Click an edge to see why it is there.`
      : `Nothing leads there from ${from}, within the filters.`;
  const [first, last] = [layers[0], layers.at(-1)].map((stops) => stops?.[0]?.tool ?? '') as [string, string];
  const through = unique([first, ...(harm ? [] : [last])].map(serviceOf));
  const sample = count > 0 && (
    <RowLink href={linkTo({ harm: harm ?? 'H1', with: through.join('.') })} className={`${buttonStyle()} w-full`}>
      <span className="truncate">
        Sample {harm ? 'recipes' : 'leaks'} through {listOf(through)}
      </span>
    </RowLink>
  );
  return (
    <Panel back={{ href: back, label: from }} title={`Paths to ${until}`} lead={lead} footer={sample}>
      {layers.map((stops, at) => (
        <Section key={stops[0]?.tool} title={`Step ${at + 1}`}>
          <ToolLinks rows={stops.map(({ tool }) => ({ tool, href: linkTo({ tool }) }))} />
        </Section>
      ))}
    </Panel>
  );
}
