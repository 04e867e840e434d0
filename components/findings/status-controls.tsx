'use client';

import { RotateCw } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { estimateRerunCostAction, rerunFindingAction, setFindingAcceptanceAction } from '@/app/findings/actions';
import type { Finding } from '@/lib/findings/finding';
import { chooseRerunTarget, DEFAULT_RERUN_COUNT } from '@/lib/findings/status';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { LiveCostEstimate } from '../fixes/cost-estimate';
import { PolicyAndReviewerFields } from '../fixes/policy-fields';
import { TargetSelectField } from '../targets/target-field';
import { ServerActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { TextArea, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

const DEFAULT_ACCEPTANCE_MS = 90 * 24 * 3600 * 1000;

interface Props {
  catalogue: string;
  finding: Finding;
  targets: SelectableTarget[];
  policies: string[];
}

export function FindingStatusControls({ catalogue, finding, targets, policies }: Props): ReactNode {
  const router = useRouter();
  const [dialog, setDialog] = useState<'accept' | 'rerun'>();
  const { fingerprint, status, acceptance, scenarios } = finding;
  const close = (): void => setDialog(undefined);
  return (
    <div className="flex gap-2">
      {scenarios.length > 0 && (
        <Button onClick={() => setDialog('rerun')}>
          <RotateCw /> Run again
        </Button>
      )}
      {status === 'open' && <Button onClick={() => setDialog('accept')}>Accept the risk</Button>}
      {status === 'accepted' && (
        <ServerActionButton action={() => setFindingAcceptanceAction(catalogue, fingerprint)}>
          Reopen
        </ServerActionButton>
      )}
      {dialog === 'accept' && (
        <FormDialog
          title="Accept the risk"
          submit="Accept"
          action={(form) => setFindingAcceptanceAction(catalogue, fingerprint, form)}
          onClose={close}
        >
          <p className="text-muted">This covers one finding: this harm, through this tool, for this cause.</p>
          <TextArea name="reason" label="Reason" defaultValue={acceptance?.reason} />
          <TextField
            name="until"
            label="Until"
            type="date"
            hint="After this day it is open again."
            defaultValue={new Date(Date.now() + DEFAULT_ACCEPTANCE_MS).toISOString().slice(0, 10)}
          />
        </FormDialog>
      )}
      {dialog === 'rerun' && (
        <FormDialog
          title="Run the finding again"
          submit="Start"
          action={rerunFindingAction}
          onDone={(href) => router.push(href)}
          onClose={close}
        >
          <input type="hidden" name="catalogue" value={catalogue} />
          <input type="hidden" name="finding" value={fingerprint} />
          <p className="text-muted">
            The scenarios in which this target did the harm run on the catalogue's latest version, and on the target as
            it is set now. A target that never did it gets all of the finding's scenarios.
          </p>
          <div className="grid grid-cols-2 gap-3">
            <TargetSelectField targets={targets} initial={chooseRerunTarget(finding)} />
            <TextField name="runs" label="Runs" type="number" placeholder={String(DEFAULT_RERUN_COUNT)} />
          </div>
          <PolicyAndReviewerFields policies={policies} />
          <TextField
            name="change"
            label="What changed (optional)"
            hint="For a change that HarmFlow cannot see, such as a harness's own prompt."
          />
          <LiveCostEstimate action={estimateRerunCostAction} />
        </FormDialog>
      )}
    </div>
  );
}
