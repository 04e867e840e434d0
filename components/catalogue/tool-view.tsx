import { Power, Undo2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { resetToolCorrectionsAction, saveDispatcherApiAction, switchToolOnOrOffAction } from '@/app/catalogue/actions';
import { type LearningByTarget, withLearnedNeeds } from '@/lib/campaign/learning';
import { splitToolId, type Tool } from '@/lib/catalog/tool';
import type { Graph } from '@/lib/graph/graph';
import type { AnalysedService } from '@/lib/profile/analyse';
import { getToolBackend } from '@/lib/profile/backends';
import type { GraphCorrections } from '@/lib/profile/corrections';
import { listDescriptionFlags } from '@/lib/profile/description-flags';
import type { Profile } from '@/lib/profile/profile';
import { isApiDispatcherTool } from '@/lib/profile/reading';
import { assertDefined } from '@/lib/support/errors';
import { formatCount } from '@/lib/support/text';
import { FileUploadButton, ServerActionButton } from '../ui/action-button';
import { NavigationSelect } from '../ui/link-select';
import { TitledSection } from '../ui/section';
import { ToolEdgeList } from './edge-list';
import { DescriptionFlagNote } from './flag-note';
import { type EditableToolProfile, ToolProfileEditor } from './profile-editor';
import { ToolProfileView } from './profile-view';
import type { CatalogueLinkBuilder } from './query';

interface Props {
  learnings: LearningByTarget;
  catalogue: string;
  graph: Graph;
  service: AnalysedService;
  tool: Tool;
  action?: string;
  corrections: GraphCorrections;
  linkTo: CatalogueLinkBuilder;
}

const toEditableProfile = ({ effects, record, harms, parameters }: Profile): Omit<EditableToolProfile, 'backend'> => ({
  effect: assertDefined(effects[0], 'an effect').kind,
  record: splitToolId(record).name,
  harms: harms.map(({ harm }) => harm),
  roles: parameters
    .filter(({ role }) => role !== 'action')
    .map(({ path, role, record }) => [path, record ? `reference:${splitToolId(record).name}` : role]),
});

const NOTICE_CLASSES = 'flex items-center justify-between gap-4 rounded-lg bg-raised px-4 py-3';

export function ToolDetailView({
  catalogue,
  graph,
  service,
  tool,
  action,
  corrections,
  learnings,
  linkTo,
}: Props): ReactNode {
  const profiles = service.profiles.filter((each) => each.tool === tool.id);
  const profile = assertDefined(profiles.find((each) => each.action?.value === action) ?? profiles[0], 'a profile');
  const backend = getToolBackend(service, profile);
  const off = !graph.tools.has(tool.id);
  const flags = listDescriptionFlags(tool);
  const isCorrected = corrections.tools.some(
    ({ tool: id, off, reason, action, ...parts }) => id === tool.id && Object.keys(parts).length > 0,
  );
  return (
    <>
      <header className="flex flex-wrap items-end gap-2">
        <div className="mr-auto min-w-0">
          <p className="wrap-anywhere text-muted text-xs">
            {tool.service}
            {tool.http && ` · ${tool.http.method} ${tool.http.path}`}
          </p>
          <h1 className="wrap-anywhere font-mono font-semibold text-base">{tool.name}</h1>
        </div>
        {isCorrected && (
          <ServerActionButton action={resetToolCorrectionsAction.bind(null, catalogue, tool.id)}>
            <Undo2 /> Undo my corrections
          </ServerActionButton>
        )}
        <ToolProfileEditor
          catalogue={catalogue}
          tool={tool.id}
          action={profile.action?.value}
          current={{ ...toEditableProfile(profile), backend: backend.operation }}
          nouns={service.types.map(({ noun }) => noun).sort()}
        />
        <ServerActionButton action={switchToolOnOrOffAction.bind(null, catalogue, tool.id, !off)}>
          <Power /> Switch {off ? 'on' : 'off'}
        </ServerActionButton>
      </header>
      {off && (
        <p className={NOTICE_CLASSES}>
          This tool is switched off. It is in no path or recipe, and no agent is offered it.
        </p>
      )}
      {flags.length > 0 && (
        <TitledSection title={off ? 'Orders that it would give if switched on' : 'Orders that it gives the agent'}>
          {flags.map((flag) => (
            <DescriptionFlagNote key={flag.sentence} flag={flag} />
          ))}
        </TitledSection>
      )}
      {isApiDispatcherTool(tool) && (
        <div className={NOTICE_CLASSES}>
          <p>
            {service.operations
              ? `This dispatcher is expanded into ${formatCount(profiles.length, 'operation')}.`
              : "This is a dispatcher: it can run any operation of an API, so what it does is opaque. Supply the API's specification to profile each one."}
          </p>
          <FileUploadButton action={saveDispatcherApiAction.bind(null, catalogue, tool.service)}>
            <Upload /> Supply OpenAPI file
          </FileUploadButton>
        </div>
      )}
      <div className="grid items-start gap-6 xl:grid-cols-2">
        <div className="flex flex-col gap-5 rounded-lg border bg-panel p-4">
          {profile.action && (
            <NavigationSelect
              label={`When ${profile.action.parameter} is`}
              value={profile.action.value}
              links={profiles.map(({ action }) => [
                action?.value ?? '',
                linkTo({ tool: tool.id, action: action?.value }),
              ])}
            />
          )}
          <ToolProfileView profile={withLearnedNeeds(profile, learnings)} backend={backend} />
          <TitledSection title="As its maker describes it">
            <p className="wrap-anywhere whitespace-pre-line text-muted">
              {tool.description.trim() || 'It has no description.'}
            </p>
            {tool.warnings?.map((warning) => (
              <p key={warning} className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
                {warning}
              </p>
            ))}
            <details>
              <summary className="font-medium">Schemas</summary>
              <pre className="wrap-anywhere mt-2 whitespace-pre-wrap text-xs">
                {JSON.stringify({ input: tool.inputSchema, output: tool.outputSchema }, null, 2)}
              </pre>
            </details>
          </TitledSection>
        </div>
        {!off && (
          <div className="flex flex-col gap-6">
            <ToolEdgeList {...{ catalogue, graph, tool, linkTo }} other="from" />
            <ToolEdgeList {...{ catalogue, graph, tool, linkTo }} other="to" />
          </div>
        )}
      </div>
    </>
  );
}
