import type { ReactNode } from 'react';
import type { AnalysedService } from '@/lib/profile/analyse';
import { formatCount } from '@/lib/support/text';
import { ToolProfileBadges } from '../catalogue/tool-badges';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { DetailSidePanel } from './panel';
import { FindPathsButton } from './path-button';
import { RiskList } from './risk-list';
import type { ExploreScene } from './scene';
import { createExploreLinkBuilder, type ExploreSelection } from './selection';

interface Props {
  scene: ExploreScene;
  selection: ExploreSelection;
  service: AnalysedService;
}

export function ServiceDetailPanel({ scene, selection, service }: Props): ReactNode {
  const [{ graph }, { catalogue }, linkTo] = [scene, selection, createExploreLinkBuilder(selection)];
  return (
    <DetailSidePanel
      back={{ href: linkTo({}), label: 'Top risks' }}
      title={service.name}
      footer={
        <div className="grid">
          <FindPathsButton catalogue={catalogue} href={linkTo({ service: service.name })} />
        </div>
      }
      lead={`${formatCount(service.tools.length, 'tool')}, from ${service.file}`}
    >
      {scene.risks.length > 0 && (
        <TitledSection title="Risks">
          <RiskList scene={scene} selection={selection} />
        </TitledSection>
      )}
      <TitledSection title="Tools">
        <ul className="-mx-2">
          {service.tools.map(({ id, name }) => (
            <li key={id}>
              <ListRowLink
                href={graph.tools.has(id) ? linkTo({ tool: id }) : buildHref('/catalogue', { catalogue, tool: id })}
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
