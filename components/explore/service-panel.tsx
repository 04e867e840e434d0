import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import type { AnalysedService } from '@/lib/profile/analyse';
import { formatCount } from '@/lib/support/text';
import { ToolProfileBadges } from '../catalogue/tool-badges';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { DetailSidePanel } from './panel';
import { FindPathsButton } from './path-button';
import type { ExploreLinkBuilder } from './selection';

export function ServiceDetailPanel({
  graph,
  service,
  linkTo,
  catalogue,
}: {
  catalogue?: string;
  graph: Graph;
  service: AnalysedService;
  linkTo: ExploreLinkBuilder;
}): ReactNode {
  return (
    <DetailSidePanel
      back={{ href: linkTo({}), label: 'All services' }}
      title={service.name}
      footer={
        <div className="grid">
          <FindPathsButton catalogue={catalogue} href={linkTo({ service: service.name })} />
        </div>
      }
      lead={`${formatCount(service.tools.length, 'tool')}, from ${service.file}`}
    >
      <TitledSection title="Tools">
        <ul className="-mx-2">
          {service.tools.map(({ id, name }) => (
            <li key={id}>
              <ListRowLink
                href={linkTo(graph.tools.has(id) ? { tool: id } : { service: service.name })}
                className="flex flex-col gap-1 rounded-md px-2 py-2"
              >
                <code className="wrap-anywhere text-xs">{name}</code>
                <ToolProfileBadges profiles={graph.profiles.get(id)} />
              </ListRowLink>
            </li>
          ))}
        </ul>
      </TitledSection>
    </DetailSidePanel>
  );
}
