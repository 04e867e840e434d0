import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { importDeploymentFileAction, removeDeploymentAction } from '@/app/catalogue/actions';
import type { Deployment } from '@/lib/profile/deployment';
import { formatCount, formatList } from '@/lib/support/text';
import { FileUploadButton, ServerActionButton } from '../ui/action-button';
import { DownloadLink } from '../ui/download-link';
import { CARD_CLASSES, TitledSection } from '../ui/section';

function describeDeploymentContents({
  agent,
  internalDomains,
  scopes,
  dataClasses,
  limits,
  downstream,
  samples,
  rules = [],
  marks = [],
}: Deployment): string {
  const counts: [number, string][] = [
    [rules.length, 'rule'],
    [internalDomains.length, 'internal domain'],
    [Object.values(scopes).flat().length, 'granted scope'],
    [dataClasses.length, 'data class'],
    [marks.length, 'mark'],
    [limits.length, 'limit'],
    [downstream.length, 'downstream effect'],
    [Object.keys(samples).length, 'sample response'],
  ];
  return (
    formatList([
      ...(agent ? ['1 description of the agent'] : []),
      ...counts.flatMap(([count, noun]) => (count > 0 ? formatCount(count, noun) : [])),
    ]) || 'Nothing is stated in it yet'
  );
}

export function DeploymentFileCard({
  catalogue,
  deployment,
}: {
  catalogue: string;
  deployment?: Deployment;
}): ReactNode {
  // Rules that were written in the page may be in no file.
  const rules = deployment?.rules?.length ? `the ${formatCount(deployment.rules.length, 'rule')} below` : undefined;
  return (
    <TitledSection title="Your deployment">
      <div className={CARD_CLASSES}>
        <p>
          {deployment
            ? `${describeDeploymentContents(deployment)}. The graph, the sandbox and the judge obey it.`
            : 'Optional. A file that states your rules, internal domains, granted scopes, data classes, limits, downstream effects and sample responses.'}
        </p>
        <div className="mt-auto flex gap-2">
          <DownloadLink href={`/api/catalogues/${catalogue}/deployment`}>
            <Download /> {deployment ? 'Export' : 'Blank file'}
          </DownloadLink>
          <FileUploadButton
            label="Load a deployment"
            confirm={rules && `The file replaces the whole deployment, with ${rules}. Load it?`}
            action={importDeploymentFileAction.bind(null, catalogue)}
          >
            <Upload /> Load
          </FileUploadButton>
          {deployment && (
            <ServerActionButton
              confirm={rules && `Remove the deployment, with ${rules}?`}
              action={removeDeploymentAction.bind(null, catalogue)}
            >
              Remove
            </ServerActionButton>
          )}
        </div>
      </div>
    </TitledSection>
  );
}
