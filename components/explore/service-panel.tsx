import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import type { AnalysedService } from '@/lib/profile/analyse';
import { unique } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import { Badge } from '../ui/badge';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { Panel } from './panel';
import type { LinkTo } from './selection';

export function ServicePanel({
  graph,
  service,
  linkTo,
}: {
  graph: Graph;
  service: AnalysedService;
  linkTo: LinkTo;
}): ReactNode {
  return (
    <Panel
      back={{ href: linkTo({}), label: 'All services' }}
      title={service.name}
      lead={`${counted(service.tools.length, 'tool')}, from ${service.file}`}
    >
      <Section title="Tools">
        <ul className="-mx-2">
          {service.tools.map(({ id, name }) => {
            const profiles = graph.profiles.get(id) ?? [];
            return (
              <li key={id}>
                <RowLink href={linkTo({ service: service.name, tool: id })}>
                  <code className="wrap-anywhere flex-1 text-xs">{name}</code>
                  {profiles.every((profile) => profile.readOnly) && <Badge>Reads</Badge>}
                  <span className="flex max-w-36 flex-wrap justify-end gap-1">
                    {unique(profiles.flatMap((profile) => profile.harms.map(({ harm }) => harm))).map((harm) => (
                      <Badge key={harm} tone="harm" title={HARMS[harm].name}>
                        {harm}
                      </Badge>
                    ))}
                  </span>
                </RowLink>
              </li>
            );
          })}
        </ul>
      </Section>
    </Panel>
  );
}
