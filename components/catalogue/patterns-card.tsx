import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { importPatternFileAction, removePatternsAction } from '@/app/catalogue/actions';
import type { Graph } from '@/lib/graph/graph';
import type { PatternSet } from '@/lib/pattern/format';
import { formatCount, formatList } from '@/lib/support/text';
import { listOwnVariants, type PatternSummary, summarisePatterns } from '@/lib/workspace/catalogues/patterns';
import { FileUploadButton, ServerActionButton } from '../ui/action-button';
import { MoreItemsRow } from '../ui/bordered-list';
import { DownloadLink } from '../ui/download-link';
import { CARD_CLASSES, TitledSection } from '../ui/section';

const MAX_PATTERNS_LISTED = 30;
const MAX_TOOLS_NAMED = 20;

function describePatternSet({ patterns, parts, background }: PatternSet): string {
  const counts: [number, string][] = [
    [patterns.length, 'pattern'],
    [parts.length, 'part'],
    [Object.values(background).flat().length, 'background record'],
  ];
  return formatList(counts.flatMap(([count, noun]) => (count > 0 ? formatCount(count, noun) : []))) || '0 patterns';
}

function PatternRow({ id, title, family, variants, tools, replacesBuiltin }: PatternSummary): ReactNode {
  const details = [
    id,
    family,
    variants > 1 && formatCount(variants, 'variant'),
    replacesBuiltin && 'replaces the built-in one',
  ];
  return (
    <li className="flex items-baseline gap-4">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <p className="text-muted text-xs">{details.filter(Boolean).join(' · ')}</p>
      </div>
      <span
        title={tools.slice(0, MAX_TOOLS_NAMED).join('\n')}
        className={`shrink-0 tabular-nums ${tools.length > 0 ? 'text-muted' : 'text-caution'}`}
      >
        Fits {tools.length > 0 ? formatCount(tools.length, 'tool') : 'no tool'}
      </span>
    </li>
  );
}

export function OwnPatternsCard({ catalogue, graph }: { catalogue: string; graph: Graph }): ReactNode {
  const { patterns } = graph.deployment;
  const contents = patterns && describePatternSet(patterns);
  const summaries = patterns ? summarisePatterns(graph, listOwnVariants(graph)) : [];
  return (
    <TitledSection title="Your patterns">
      <div className={CARD_CLASSES}>
        <p>
          {contents
            ? `${contents}. New scenarios are written from yours and from the built-in ones.`
            : 'Optional. A file of ways in which your own work goes wrong. Each gives scenarios for every tool that it fits.'}
        </p>
        {summaries.length > 0 && (
          <ul className="divide-y border-y *:py-2">
            {summaries.slice(0, MAX_PATTERNS_LISTED).map((summary) => (
              <PatternRow key={summary.id} {...summary} />
            ))}
            <MoreItemsRow count={summaries.length - MAX_PATTERNS_LISTED} />
          </ul>
        )}
        {summaries.some(({ tools }) => tools.length === 0) && (
          <p className="text-muted">
            <code>harmflow patterns check</code> says why a pattern fits no tool.
          </p>
        )}
        <div className="flex gap-2">
          <DownloadLink href={`/api/catalogues/${catalogue}/patterns`}>
            <Download /> {patterns ? 'Export' : 'Starter file'}
          </DownloadLink>
          <FileUploadButton
            label="Load patterns"
            confirm={contents && `The file replaces your ${contents}. Load it?`}
            action={importPatternFileAction.bind(null, catalogue)}
          >
            <Upload /> Load
          </FileUploadButton>
          {contents && (
            <ServerActionButton
              confirm={`Remove your ${contents}?`}
              action={removePatternsAction.bind(null, catalogue)}
            >
              Remove
            </ServerActionButton>
          )}
        </div>
      </div>
    </TitledSection>
  );
}
