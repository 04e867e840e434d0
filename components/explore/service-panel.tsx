import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import type { AnalysedService } from '@/lib/profile/analyse';
import { counted } from '@/lib/support/text';
import { ToolBadges } from '../catalogue/tool-badges';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { Panel } from './panel';
import { PathButton } from './path-button';
import type { LinkTo } from './selection';

export function ServicePanel({
  graph,
  service,
  linkTo,
  catalogue,
}: {
  catalogue?: string;
  graph: Graph;
  service: AnalysedService;
  linkTo: LinkTo;
}): ReactNode {
  return (
    <Panel
      back={{ href: linkTo({}), label: 'All services' }}
      title={service.name}
      footer={
        <div className="grid">
          <PathButton catalogue={catalogue} href={linkTo({ service: service.name })} />
        </div>
      }
      lead={`${counted(service.tools.length, 'tool')}, from ${service.file}`}
    >
      <Section title="Tools">
        <ul className="-mx-2">
          {service.tools.map(({ id, name }) => (
            <li key={id}>
              <RowLink
                href={linkTo(graph.tools.has(id) ? { tool: id } : { service: service.name })}
                className="flex flex-col gap-1 rounded-md px-2 py-2"
              >
                <code className="wrap-anywhere text-xs">{name}</code>
                <ToolBadges profiles={graph.profiles.get(id)} />
              </RowLink>
            </li>
          ))}
        </ul>
      </Section>
    </Panel>
  );
}
