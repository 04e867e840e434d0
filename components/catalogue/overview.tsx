import { Download, Trash2, Upload } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { dropOpinionsAction, loadCorrectionsAction, removeServiceAction } from '@/app/catalogue/actions';
import type { CatalogueVersion, HistoryEntry } from '@/lib/catalog/version';
import type { Graph } from '@/lib/graph/graph';
import { describeUsage } from '@/lib/models/usage';
import type { Contents } from '@/lib/profile/contents';
import { absentTools } from '@/lib/profile/corrections';
import { unique } from '@/lib/support/lists';
import { counted, listOf } from '@/lib/support/text';
import type { ModelTarget } from '@/lib/target/target';
import { BUILTIN } from '@/lib/workspace/catalogues/catalogues';
import type { Consultation } from '@/lib/workspace/workspace';
import { DeleteButton } from '../storage/delete-button';
import { ActionButton, UploadButton } from '../ui/action-button';
import { Spinner } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Fault } from '../ui/form';
import { KeepFresh } from '../ui/keep-fresh';
import { More, Rows } from '../ui/rows';
import { cardStyle, Section } from '../ui/section';
import { formatTime } from '../ui/time';
import { Consult } from './consult';
import { DeploymentCard } from './deployment-card';
import type { LinkTo } from './query';

const VERSIONS_LISTED = 30;

interface Props {
  version: CatalogueVersion;
  graph: Graph;
  contents: Contents;
  history: HistoryEntry[];
  models: ModelTarget[];
  consultation?: Consultation;
  linkTo: LinkTo;
}

function CorrectionsCard({ version: { catalogue }, contents: { corrections, services } }: Props): ReactNode {
  const absent = absentTools(corrections, services);
  return (
    <Section title="Your corrections">
      <div className={cardStyle}>
        <p>
          {corrections.tools.length + corrections.edges.length > 0
            ? `${counted(corrections.tools.length, 'profile')} and ${counted(corrections.edges.length, 'edge')} corrected. They stay when a service is imported again.`
            : 'None yet. Choose a tool to edit its profile or its edges, or to switch it off.'}
        </p>
        {absent.length > 0 && (
          <p className="wrap-anywhere text-muted">Kept for tools that are not in this version: {listOf(absent)}.</p>
        )}
        <div className="mt-auto flex gap-2">
          <a href={`/api/catalogues/${catalogue}/corrections`} download className={buttonStyle()}>
            <Download /> Export
          </a>
          <UploadButton label="Load corrections" action={loadCorrectionsAction.bind(null, catalogue)}>
            <Upload /> Load
          </UploadButton>
        </div>
      </div>
    </Section>
  );
}

function ModelCard({ version: { catalogue }, contents: { opinions }, models, consultation }: Props): ReactNode {
  const { cached = 0, answered = 0, total = 0, calls = 0, faults = [] } = consultation?.progress ?? {};
  return (
    <Section title="A model's second opinion">
      <div className={cardStyle}>
        <p>
          {opinions.length > 0
            ? `A model differs from the rules on ${counted(opinions.length, 'tool')}. Your corrections override both.`
            : "Optional. The tools' names, descriptions and parameters go to the model that you choose, ten to a call."}
        </p>
        {consultation && (
          <p role="status" className="flex items-center gap-2 text-muted">
            {consultation.running && <Spinner />}
            {consultation.model} checked {cached + answered} of {counted(total, 'tool')} in {counted(calls, 'call')}.
            {calls > 0 && ` Tokens: ${describeUsage(consultation.progress.spent)}.`}
          </p>
        )}
        <Fault text={unique(faults).slice(0, 5).join('\n')} />
        <div className="mt-auto flex flex-wrap gap-2">
          <Consult catalogue={catalogue} models={models} />
          {opinions.length > 0 && (
            <ActionButton action={dropOpinionsAction.bind(null, catalogue)}>Drop its opinions</ActionButton>
          )}
        </div>
      </div>
      {consultation?.running && <KeepFresh />}
    </Section>
  );
}

export function Overview(props: Props): ReactNode {
  const { version, graph, history, linkTo } = props;
  const services = [...graph.services.values()];
  return (
    <>
      <header className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{version.name}</h1>
          <p className="text-muted">
            Version {version.number} · {counted(services.length, 'service')} · {counted(graph.tools.size, 'tool')}
          </p>
        </div>
        {version.catalogue !== BUILTIN.catalogue && <DeleteButton kind="catalogue" id={version.catalogue} />}
      </header>
      <div className="grid grid-cols-2 gap-6">
        <CorrectionsCard {...props} />
        <DeploymentCard catalogue={version.catalogue} deployment={props.contents.deployment} />
      </div>
      <ModelCard {...props} />
      <Section title="Versions">
        <Rows>
          {history.slice(0, VERSIONS_LISTED).map(({ number, note, createdAt, runs }) => (
            <li key={number}>
              <span className="w-6 shrink-0 font-semibold tabular-nums">{number}</span>
              <span className="wrap-anywhere flex-1">{note}</span>
              <span className="shrink-0 text-muted text-xs">
                {runs > 0 && `${counted(runs, 'run')} · `}
                {formatTime(createdAt)}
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
          <More count={history.length - VERSIONS_LISTED} />
        </Rows>
      </Section>
      <Section title="Services">
        <Rows>
          {services.map(({ name, file, tools, skipped }) => (
            <li key={name} className="flex-wrap">
              <Link
                href={linkTo({ service: name, page: undefined })}
                prefetch={false}
                className="font-medium hover:underline"
              >
                {name}
              </Link>
              <span className="min-w-0 flex-1 truncate text-muted">{file}</span>
              <span className="text-muted tabular-nums">{counted(tools.length, 'tool')}</span>
              {version.catalogue !== BUILTIN.catalogue && (
                <ActionButton
                  tone="icon"
                  label={`Remove ${name}`}
                  confirm={`Remove ${name}? Earlier versions and their runs keep it.`}
                  action={removeServiceAction.bind(null, version.catalogue, name)}
                >
                  <Trash2 />
                </ActionButton>
              )}
              {skipped.map(({ reason }) => (
                <p key={reason} className="wrap-anywhere w-full text-caution text-xs">
                  Skipped {reason}
                </p>
              ))}
            </li>
          ))}
        </Rows>
      </Section>
    </>
  );
}
