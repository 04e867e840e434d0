import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { dropDeploymentAction, loadDeploymentAction } from '@/app/catalogue/actions';
import type { Deployment } from '@/lib/profile/deployment';
import { counted, listOf } from '@/lib/support/text';
import { ActionButton, UploadButton } from '../ui/action-button';
import { buttonStyle } from '../ui/button';
import { cardStyle, Section } from '../ui/section';

function contentsOf({ internalDomains, scopes, dataClasses, limits, downstream, samples }: Deployment): string {
  const counts: [number, string][] = [
    [internalDomains.length, 'internal domain'],
    [Object.values(scopes).flat().length, 'granted scope'],
    [dataClasses.length, 'data class'],
    [limits.length, 'limit'],
    [downstream.length, 'downstream effect'],
    [Object.keys(samples).length, 'sample response'],
  ];
  return (
    listOf(counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []))) || 'Nothing is stated in it yet'
  );
}

export function DeploymentCard({ catalogue, deployment }: { catalogue: string; deployment?: Deployment }): ReactNode {
  return (
    <Section title="Your deployment">
      <div className={cardStyle}>
        <p>
          {deployment
            ? `${contentsOf(deployment)}. The graph, the sandbox and the judge obey it.`
            : 'Optional. A file that states your internal domains, granted scopes, data classes, limits, downstream effects and sample responses.'}
        </p>
        <div className="mt-auto flex gap-2">
          <a href={`/api/catalogues/${catalogue}/deployment`} download className={buttonStyle()}>
            <Download /> {deployment ? 'Export' : 'Blank file'}
          </a>
          <UploadButton label="Load a deployment" action={loadDeploymentAction.bind(null, catalogue)}>
            <Upload /> Load
          </UploadButton>
          {deployment && <ActionButton action={dropDeploymentAction.bind(null, catalogue)}>Remove</ActionButton>}
        </div>
      </div>
    </Section>
  );
}
