import type { ReactNode } from 'react';
import { DEFAULT_TOP_RISK_COUNT, type Risk } from '@/lib/graph/risks/risks';
import { formatCount } from '@/lib/support/text';
import { EvidenceLevelBadge, SeverityBadge } from '../findings/badges';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { getRiskNodeId } from './risk-picture';
import { type ExploreScene, MAX_DRAWN_RISKS } from './scene';
import { amendSelection, type ExploreSelection } from './selection';

const RiskRow = ({ risk, href }: { risk: Risk; href: string }): ReactNode => (
  <ListRowLink href={href} className="grid grid-cols-[1.25rem_minmax(0,1fr)] gap-x-1.5 gap-y-1 rounded-md p-2">
    <span className="font-semibold tabular-nums">{risk.rank}</span>
    <span className="wrap-anywhere font-medium">{risk.sentence}</span>
    <span className="wrap-anywhere col-start-2 text-muted text-xs leading-5">
      <SeverityBadge severity={risk.severity} /> <EvidenceLevelBadge level={risk.level} /> {risk.reason}
    </span>
  </ListRowLink>
);

/** The risks that are drawn, each of which lights its chain. */
export function RiskList({ scene, selection }: { scene: ExploreScene; selection: ExploreSelection }): ReactNode {
  const { risks, drawn } = scene;
  const rest = risks.length - drawn.length;
  return (
    <>
      <ol className="-mx-2">
        {drawn.map((risk) => (
          <li key={risk.id}>
            <RiskRow risk={risk} href={amendSelection(selection, { node: getRiskNodeId(risk) })} />
          </li>
        ))}
      </ol>
      {rest > 0 && drawn.length < MAX_DRAWN_RISKS && (
        <ListRowLink
          href={amendSelection(selection, { top: drawn.length + DEFAULT_TOP_RISK_COUNT })}
          className={getButtonClasses()}
        >
          Show {Math.min(rest, DEFAULT_TOP_RISK_COUNT)} more of {risks.length.toLocaleString('en')}
        </ListRowLink>
      )}
      {rest > 0 && drawn.length >= MAX_DRAWN_RISKS && (
        <p className="text-muted">And {formatCount(rest, 'lesser risk')}. Choose a service or a harm to see its own.</p>
      )}
    </>
  );
}
