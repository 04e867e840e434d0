import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { getToolServiceName } from '@/lib/graph/scope';
import type { ShortestPaths } from '@/lib/graph/shortest';
import { formatCount, formatList } from '@/lib/support/text';
import type { HarmId } from '@/lib/taxonomy/harms';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { DetailSidePanel } from './panel';
import type { ExploreLinkBuilder } from './selection';
import { ToolLinkList } from './tool-links';

interface Props {
  from: string;
  until: string;
  harm?: HarmId;
  paths: ShortestPaths;
  back: string;
  linkTo: ExploreLinkBuilder;
}

export function ShortestPathsPanel({ from, until, harm, paths: { layers, count }, back, linkTo }: Props): ReactNode {
  const lead =
    count > 0
      ? `${formatCount(count, 'path')} of ${formatCount(layers.length, 'step')} from ${from}, and none shorter. They are only possible: a recipe shows what is feasible. Click an edge to see why it is there.`
      : `Nothing leads there from ${from}, within the filters.`;
  const [first, last] = [layers[0], layers.at(-1)].map((stops) => stops?.[0]?.tool ?? '') as [string, string];
  const through = uniq([first, ...(harm ? [] : [last])].map(getToolServiceName));
  const sample = count > 0 && (
    <ListRowLink
      href={linkTo({ harm: harm ?? 'H1', with: through.join('.') })}
      className={`${getButtonClasses()} w-full`}
    >
      <span className="truncate">
        Sample {harm ? 'recipes' : 'leaks'} through {formatList(through)}
      </span>
    </ListRowLink>
  );
  return (
    <DetailSidePanel back={{ href: back, label: from }} title={`Paths to ${until}`} lead={lead} footer={sample}>
      {layers.map((stops, at) => (
        <TitledSection key={stops[0]?.tool} title={`Step ${at + 1}`}>
          <ToolLinkList rows={stops.map(({ tool }) => ({ tool, href: linkTo({ tool }) }))} />
        </TitledSection>
      ))}
    </DetailSidePanel>
  );
}
