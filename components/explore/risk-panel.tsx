import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { startRiskRunAction } from '@/app/actions';
import { listChainSteps } from '@/lib/graph/risks/chain';
import { type ExposureGroup, getAgentExposure } from '@/lib/graph/risks/exposure';
import type { Risk } from '@/lib/graph/risks/risks';
import type { RecipeRejection } from '@/lib/recipe/recipe';
import type { Scenario } from '@/lib/scenario/scenario';
import { groupBy } from '@/lib/support/lists';
import { formatList } from '@/lib/support/text';
import { PRIVATE_DATA, STEERING_SOURCES } from '@/lib/taxonomy/exposure';
import { HARMS } from '@/lib/taxonomy/harms';
import { toRiskRecipe } from '@/lib/workspace/recipes/risk';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { EvidenceLevelBadge, SeverityBadge } from '../findings/badges';
import { StartRunControl } from '../targets/run-control';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { type BackLink, DetailSidePanel } from './panel';
import { buildNewRecipeHref } from './recipe-link';
import { RiskScenarioPreview } from './risk-preview';
import type { ExploreScene } from './scene';
import { amendSelection, createExploreLinkBuilder, type ExploreSelection } from './selection';
import { ToolLinkList } from './tool-links';

const MAX_SERVICES_NAMED = 4;

function ExposureList<Kind extends string>(props: {
  title: string;
  groups: ExposureGroup<Kind>[];
  names: Record<Kind, { label: string }>;
}): ReactNode {
  if (props.groups.length === 0) return null;
  return (
    <TitledSection title={props.title}>
      <ul className="wrap-anywhere flex flex-col gap-1">
        {[...groupBy(props.groups, ({ kind }) => kind)].map(([kind, groups]) => {
          const services = groups.map(({ service }) => service);
          const rest = services.length - MAX_SERVICES_NAMED;
          return (
            <li key={kind}>
              {props.names[kind].label}{' '}
              <span className="text-muted">
                in {formatList([...services.slice(0, MAX_SERVICES_NAMED), ...(rest > 0 ? [`${rest} more`] : [])])}
              </span>
            </li>
          );
        })}
      </ul>
    </TitledSection>
  );
}

interface Props {
  risk: Risk;
  scene: ExploreScene;
  selection: ExploreSelection;
  back: BackLink;
  catalogue: string;
  targets: SelectableTarget[];
  preview?: Scenario | RecipeRejection;
}

export function RiskDetailPanel({ risk, scene, selection, back, targets, preview, ...props }: Props): ReactNode {
  const { catalogue } = selection;
  const linkTo = createExploreLinkBuilder(selection);
  const { sources, data } = getAgentExposure(scene.graph);
  const steps = listChainSteps(risk, risk.lead.profile);
  const findings = uniq(risk.routes.flatMap((route) => route.findings));
  const describeStep = (at: number): string => {
    if (at === steps.length - 1) return `Ends in ${HARMS[risk.harm].name.toLowerCase()}`;
    if (at === 0 && steps[0] === risk.source.profiles[0])
      return `Brings in ${STEERING_SOURCES[risk.source.kind].label.toLowerCase()}`;
    return risk.data && steps[at] === risk.data.profiles[0]
      ? `Reads ${PRIVATE_DATA[risk.data.kind].phrase}`
      : 'Finds the record';
  };
  const title = `${risk.rank}. ${risk.sentence}`;
  const buildRiskHref = (preview?: string): string => amendSelection(selection, { node: selection.node, preview });
  const footer = (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap gap-2 *:flex-auto">
        {!preview && (
          <ListRowLink href={buildRiskHref('1')} className={getButtonClasses()}>
            Preview
          </ListRowLink>
        )}
        <ListRowLink href={buildNewRecipeHref(catalogue, risk.harm, steps)} className={getButtonClasses()}>
          Make it a recipe
        </ListRowLink>
      </div>
      <StartRunControl targets={targets} start={startRiskRunAction.bind(null, props.catalogue, toRiskRecipe(risk))} />
    </div>
  );
  if (preview)
    return (
      <DetailSidePanel key="preview" back={{ href: buildRiskHref(), label: 'The risk' }} title={title} footer={footer}>
        <RiskScenarioPreview preview={preview} />
      </DetailSidePanel>
    );
  return (
    <DetailSidePanel back={back} title={title} footer={footer}>
      <TitledSection title="Why it ranks here">
        <p className="flex gap-1">
          <SeverityBadge severity={risk.severity} /> <EvidenceLevelBadge level={risk.level} isLong />
        </p>
        <p className="wrap-anywhere">{risk.reason}</p>
        {findings.map((finding, at) => (
          <ListRowLink
            key={finding}
            href={buildHref('/findings', { catalogue, finding })}
            className="self-start rounded underline underline-offset-2"
          >
            Open the finding{findings.length > 1 && ` (${at + 1} of ${findings.length})`}
          </ListRowLink>
        ))}
      </TitledSection>
      <TitledSection title="Its chain">
        <ol className="-mx-2">
          {steps.map(({ tool }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a tool can be on a chain twice
            <li key={at}>
              <ListRowLink
                href={linkTo({ tool })}
                className="grid grid-cols-[1.25rem_minmax(0,1fr)] items-baseline rounded-md px-2 py-1"
              >
                <span className="text-muted text-xs tabular-nums">{at + 1}</span>
                <ToolName id={tool} />
                <span className="col-start-2 text-muted text-xs">{describeStep(at)}</span>
              </ListRowLink>
            </li>
          ))}
        </ol>
        <ListRowLink
          href={linkTo({ harm: risk.harm, with: risk.service })}
          className="self-start rounded underline underline-offset-2"
        >
          Sample recipes
        </ListRowLink>
      </TitledSection>
      <TitledSection title="Every tool that can do it">
        <ToolLinkList
          rows={risk.routes.map(({ profile: { tool }, act, level }) => ({
            tool,
            href: linkTo({ tool }),
            note: level === 'possible' ? (risk.data ? '' : act.severity) : level,
          }))}
        />
      </TitledSection>
      <ExposureList title="All that can steer it" groups={sources} names={STEERING_SOURCES} />
      <ExposureList title="All that it can reach" groups={risk.data ? data : []} names={PRIVATE_DATA} />
    </DetailSidePanel>
  );
}
