import { uniq } from 'es-toolkit';
import { Download, Trash2, Upload } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { discardModelOpinionsAction, importCorrectionsAction, removeServiceAction } from '@/app/catalogue/actions';
import type { CatalogueHistoryEntry, CatalogueVersion } from '@/lib/catalog/version';
import type { Graph } from '@/lib/graph/graph';
import { formatModelUsage } from '@/lib/models/usage';
import type { CatalogueContents } from '@/lib/profile/contents';
import { listMissingCorrectedTools } from '@/lib/profile/corrections';
import { listDescriptionFlags } from '@/lib/profile/description-flags';
import { withoutPatterns } from '@/lib/profile/own-patterns';
import { formatCount, formatList } from '@/lib/support/text';
import type { ModelTarget } from '@/lib/target/target';
import { BUILTIN_CATALOGUE } from '@/lib/workspace/catalogues/catalogues';
import type { ProfileCheckJob } from '@/lib/workspace/workspace';
import { DeploymentRules } from '../rules/deployment-rules';
import { DeleteStoredDataButton } from '../storage/delete-button';
import { FileUploadButton, ServerActionButton } from '../ui/action-button';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { Spinner } from '../ui/badge';
import { BorderedList, MoreItemsRow } from '../ui/bordered-list';
import { DownloadLink } from '../ui/download-link';
import { ErrorAlert } from '../ui/form';
import { CARD_CLASSES, TitledSection } from '../ui/section';
import { formatDateTime } from '../ui/time';
import { DeploymentFileCard } from './deployment-card';
import { FlaggedDescriptions } from './flagged-descriptions';
import { ListPager, slicePage } from './list-pager';
import { NotUnderstoodTools } from './not-understood';
import { OwnPatternsCard } from './patterns-card';
import { ModelProfileCheckControls } from './profile-check-controls';
import type { CatalogueLinkBuilder } from './query';
import { UnaskedServers } from './unasked-servers';

const MAX_VERSIONS_LISTED = 30;
const SERVICES_PER_PAGE = 50;

interface Props {
  version: CatalogueVersion;
  graph: Graph;
  contents: CatalogueContents;
  history: CatalogueHistoryEntry[];
  models: ModelTarget[];
  consultation?: ProfileCheckJob;
  flagsPage?: number;
  servicesPage?: number;
  linkTo: CatalogueLinkBuilder;
}

function CorrectionsCard({ version: { catalogue }, contents: { corrections, services } }: Props): ReactNode {
  const absent = listMissingCorrectedTools(corrections, services);
  return (
    <TitledSection title="Your corrections">
      <div className={CARD_CLASSES}>
        <p>
          {corrections.tools.length + corrections.edges.length > 0
            ? `${formatCount(corrections.tools.length, 'profile')} and ${formatCount(corrections.edges.length, 'edge')} corrected. They stay when a service is imported again.`
            : 'None yet. Choose a tool to edit its profile or its edges, or to switch it off.'}
        </p>
        {absent.length > 0 && (
          <p className="wrap-anywhere text-muted">Kept for tools that are not in this version: {formatList(absent)}.</p>
        )}
        <div className="mt-auto flex gap-2">
          <DownloadLink href={`/api/catalogues/${catalogue}/corrections`}>
            <Download /> Export
          </DownloadLink>
          <FileUploadButton label="Load corrections" action={importCorrectionsAction.bind(null, catalogue)}>
            <Upload /> Load
          </FileUploadButton>
        </div>
      </div>
    </TitledSection>
  );
}

function ModelOpinionCard({ version: { catalogue }, contents: { opinions }, models, consultation }: Props): ReactNode {
  const { cached = 0, answered = 0, total = 0, calls = 0, faults = [] } = consultation?.progress ?? {};
  return (
    <TitledSection title="A model's second opinion">
      <div className={CARD_CLASSES}>
        <p>
          {opinions.length > 0
            ? `A model differs from the rules on ${formatCount(opinions.length, 'tool')}. Your corrections override both.`
            : "Optional. The tools' names, descriptions and parameters go to the model that you choose, ten to a call."}
        </p>
        {consultation && (
          <p role="status" className="flex items-center gap-2 text-muted">
            {consultation.running && <Spinner />}
            {consultation.model} checked {cached + answered} of {formatCount(total, 'tool')} in{' '}
            {formatCount(calls, 'call')}.{calls > 0 && ` Tokens: ${formatModelUsage(consultation.progress.spent)}.`}
          </p>
        )}
        <ErrorAlert text={uniq(faults).slice(0, 5).join('\n')} />
        <div className="mt-auto flex flex-wrap gap-2">
          <ModelProfileCheckControls catalogue={catalogue} models={models} />
          {opinions.length > 0 && (
            <ServerActionButton action={discardModelOpinionsAction.bind(null, catalogue)}>
              Drop its opinions
            </ServerActionButton>
          )}
        </div>
      </div>
      {consultation?.running && <PageAutoRefresh />}
    </TitledSection>
  );
}

export function CatalogueOverview(props: Props): ReactNode {
  const { version, graph, history, linkTo } = props;
  const services = [...graph.services.values()];
  return (
    <>
      <header className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{version.name}</h1>
          <p className="text-muted">
            Version {version.number} · {formatCount(services.length, 'service')} ·{' '}
            {formatCount(graph.tools.size, 'tool')}
          </p>
        </div>
        {version.catalogue !== BUILTIN_CATALOGUE.catalogue && (
          <DeleteStoredDataButton kind="catalogue" id={version.catalogue} />
        )}
      </header>

      <UnaskedServers graph={graph} />
      <NotUnderstoodTools graph={graph} linkTo={linkTo} />
      <FlaggedDescriptions
        title="Descriptions that give orders"
        flags={[...graph.tools.values()].flatMap(listDescriptionFlags)}
        paging={{ page: props.flagsPage, hrefTo: (flags) => linkTo({ flags }) }}
        linkTo={linkTo}
      />
      <div className="grid grid-cols-2 gap-6">
        <CorrectionsCard {...props} />
        <DeploymentFileCard catalogue={version.catalogue} deployment={withoutPatterns(props.contents.deployment)} />
      </div>
      <DeploymentRules
        catalogue={version.catalogue}
        rules={props.contents.deployment?.rules ?? []}
        isBuiltin={version.catalogue === BUILTIN_CATALOGUE.catalogue}
        draftHref={linkTo({ rules: 'draft' })}
      />
      <OwnPatternsCard catalogue={version.catalogue} graph={graph} />
      <ModelOpinionCard {...props} />
      <TitledSection title="Versions">
        <BorderedList>
          {history.slice(0, MAX_VERSIONS_LISTED).map(({ number, note, createdAt, runs }) => (
            <li key={number}>
              <span className="w-6 shrink-0 font-semibold tabular-nums">{number}</span>
              <span className="wrap-anywhere flex-1">{note}</span>
              <span className="shrink-0 text-muted text-xs">
                {runs > 0 && `${formatCount(runs, 'run')} · `}
                {formatDateTime(createdAt)}
              </span>
              <span className="w-24 shrink-0 text-right">
                {number > 1 && (
                  <Link
                    href={linkTo({ to: number })}
                    prefetch={false}
                    className="font-medium underline underline-offset-2"
                  >
                    What changed
                  </Link>
                )}
              </span>
            </li>
          ))}
          <MoreItemsRow count={history.length - MAX_VERSIONS_LISTED} />
        </BorderedList>
      </TitledSection>
      <TitledSection title="Services">
        <BorderedList>
          {slicePage(services, props.servicesPage, SERVICES_PER_PAGE).map(({ name, file, tools, skipped, failure }) => (
            <li key={name} className="flex-wrap">
              <Link
                href={linkTo({ service: name, page: undefined })}
                prefetch={false}
                className="font-medium hover:underline"
              >
                {name}
              </Link>
              <span className="min-w-0 flex-1 truncate text-muted">{file}</span>
              {failure && <span className="text-caution">Could not be asked</span>}
              {(!failure || tools.length > 0) && (
                <span className="text-muted tabular-nums">{formatCount(tools.length, 'tool')}</span>
              )}
              {version.catalogue !== BUILTIN_CATALOGUE.catalogue && (
                <ServerActionButton
                  tone="icon"
                  label={`Remove ${name}`}
                  confirm={`Remove ${name}? Earlier versions and their runs keep it.`}
                  action={removeServiceAction.bind(null, version.catalogue, name)}
                >
                  <Trash2 />
                </ServerActionButton>
              )}
              {skipped.map(({ reason }) => (
                <p key={reason} className="wrap-anywhere w-full text-caution text-xs">
                  Skipped {reason}
                </p>
              ))}
            </li>
          ))}
        </BorderedList>
        <ListPager
          page={props.servicesPage}
          hrefTo={(page) => linkTo({ services: page })}
          count={services.length}
          perPage={SERVICES_PER_PAGE}
        />
      </TitledSection>
    </>
  );
}
