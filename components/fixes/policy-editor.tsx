'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, Play, Trash2, Upload } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useRef } from 'react';
import type { ServerActionResult } from '@/app/answer';
import {
  deletePolicyAction,
  editPolicyRulesAction,
  outlinePolicyAction,
  readUploadedPolicyAction,
} from '@/app/fixes/actions';
import type { PolicyRevision } from '@/lib/fixes/revision';
import type { PolicyRule } from '@/lib/policy/policy';
import { GatewayClientLines } from '../gateway/client-lines';
import { FileUploadButton, ServerActionButton } from '../ui/action-button';
import { Badge, Spinner } from '../ui/badge';
import { Button, getButtonClasses } from '../ui/button';
import { DownloadLink } from '../ui/download-link';
import { ErrorAlert, FORM_CONTROL_CLASSES, type SelectOption, SelectOptionList } from '../ui/form';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { useDebouncedValue } from '../ui/use-debounced-value';
import { settleServerAction, useServerAction } from '../ui/use-server-action';
import { useShortcut } from '../ui/use-shortcut';
import { leaveDeletedPage } from '../ui/use-unload-warning';
import { PolicyTrialPanel } from './policy-trial-panel';
import { PolicyRuleList } from './rule-list';
import { usePolicyDraft } from './use-policy-draft';

interface Props {
  catalogue: string;
  /** The campaign in the URL, which stays there when the policy is saved. */
  campaign?: string;
  /** Newest first, and none for a new policy. */
  revisions: PolicyRevision[];
  blank: string;
  /** The kinds of rule to offer. They come from the server, since the policy's schema needs Node's modules. */
  kinds: SelectOption[];
  /** Extra buttons, shown once the policy is saved. */
  children: ReactNode;
}

const LINE_PX = 20;

function selectText(area: HTMLTextAreaElement | null, text: string): void {
  const at = area?.value.indexOf(text) ?? -1;
  if (!area || at < 0) return;
  area.focus();
  area.setSelectionRange(at, at + text.length);
  area.scrollTop = (area.value.slice(0, at).split('\n').length - 2) * LINE_PX;
}

export function PolicyEditor({ catalogue, campaign, revisions: given, blank, kinds, children }: Props): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const {
    text: draft,
    change: setDraft,
    revisions,
    shown,
    show,
    hasEdits,
    isOutdated,
    discard,
    save,
  } = usePolicyDraft(catalogue, given, blank, campaign);
  const [latest] = revisions;
  const debouncedDraft = useDebouncedValue(draft);
  const { data, isFetching } = useQuery({
    queryKey: ['policy', catalogue, debouncedDraft],
    queryFn: () => settleServerAction(outlinePolicyAction(catalogue, debouncedDraft)),
    placeholderData: keepPreviousData,
  });
  const edit = useServerAction(
    (change: { add: PolicyRule['kind'] } | { remove: string }) => editPolicyRulesAction(catalogue, draft, change),
    setDraft,
  );
  const isSaved = draft === latest?.text && shown !== undefined;
  useShortcut('ctrl+s, meta+s', () => !isSaved && !save.isPending && save.mutate(undefined), { always: true });
  const onValue = <T,>(answer: ServerActionResult<T>, use: (value: T) => void): ServerActionResult<T> => {
    if (!('error' in answer)) use(answer.value);
    return answer;
  };
  const reading = data && 'value' in data ? data.value : undefined;
  const query = { catalogue, policy: latest?.name };
  return (
    <main className="grid min-h-0 flex-1 grid-cols-2 grid-rows-[auto_minmax(0,1fr)]">
      <div className="col-span-2 flex items-center gap-2 border-b px-4 py-2">
        <h1 className="truncate font-semibold text-base">{reading?.name ?? latest?.name ?? 'New policy'}</h1>
        {latest && (
          <select
            aria-label="Revision"
            value={shown ?? ''}
            onChange={({ target }) => show(Number(target.value) || undefined)}
            className={`${FORM_CONTROL_CLASSES} shrink-0`}
          >
            {hasEdits && <option value="">Your edits</option>}
            <SelectOptionList options={revisions.map(({ revision }) => [String(revision), `Revision ${revision}`])} />
          </select>
        )}
        {(!isSaved || hasEdits) && <Badge>{hasEdits && shown ? 'Edits not saved' : 'Not saved'}</Badge>}
        <span className="flex-1" />
        {hasEdits && !shown && (
          <Button onClick={() => window.confirm('Discard your unsaved edits?') && discard()}>Discard</Button>
        )}
        <FileUploadButton
          label="Load a policy file"
          action={async (form) => onValue(await readUploadedPolicyAction(form), (text) => setDraft(text, true))}
        >
          <Upload /> Load
        </FileUploadButton>
        {latest && isSaved ? (
          <>
            <DownloadLink href={buildHref('/api/policies', query)}>
              <Download /> File
            </DownloadLink>
            <Link href={buildHref('/campaigns/new', query)} prefetch={false} className={getButtonClasses()}>
              <Play /> Run under it
            </Link>
            {children}
            <ServerActionButton
              tone="icon"
              label="Delete the policy"
              confirm="Delete this policy, with all its revisions? Campaigns and proofs keep their own copies."
              action={async () =>
                onValue(await deletePolicyAction(catalogue, latest.name), () => {
                  discard();
                  leaveDeletedPage(buildHref('/fixes/policies', { catalogue, campaign }));
                })
              }
            >
              <Trash2 />
            </ServerActionButton>
          </>
        ) : (
          <Button tone="primary" disabled={save.isPending} onClick={() => save.mutate(undefined)}>
            Save
          </Button>
        )}
      </div>
      <div className="relative flex flex-col gap-4 overflow-y-auto border-r p-4">
        {latest && isOutdated && (
          <div role="alert" className="flex flex-col gap-2 rounded-md bg-caution-soft px-3 py-2">
            <p className="text-caution">
              The policy was changed elsewhere after you began. Your edits lack the changes of revision{' '}
              {latest.revision}.
            </p>
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => show(latest.revision)}>Show revision {latest.revision}</Button>
              <Button disabled={save.isPending} onClick={() => save.mutate(latest.revision)}>
                Save mine as revision {latest.revision + 1}
              </Button>
            </div>
          </div>
        )}
        <ErrorAlert
          text={
            (isOutdated && !save.variables ? undefined : save.error?.message) ??
            edit.error?.message ??
            (data && 'error' in data ? data.error : undefined)
          }
        />
        {reading?.doubts.map((doubt) => (
          <p key={doubt} className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
            {doubt}
          </p>
        ))}
        <TitledSection title="Rules" aside={(isFetching || edit.isPending) && <Spinner />}>
          {reading && reading.rules.length > 0 && (
            <PolicyRuleList
              rules={reading.rules}
              onShow={(name) => selectText(area.current, name)}
              onRemove={(remove) => edit.mutate({ remove })}
            />
          )}
          <select
            aria-label="Add a rule"
            value=""
            onChange={({ target }) => edit.mutate({ add: target.value as PolicyRule['kind'] })}
            className={`${FORM_CONTROL_CLASSES} self-start font-medium`}
          >
            <SelectOptionList options={[['', 'Add a rule…'], ...kinds]} />
          </select>
          <p className="text-muted text-xs">
            A rule sees the calls and results so far, the labels in the file and its own lookups. It never sees a
            scenario's hazard. An audience that it cannot find out counts as outside.
          </p>
        </TitledSection>
        <PolicyTrialPanel
          catalogue={catalogue}
          text={debouncedDraft}
          isBroken={data !== undefined && !reading}
          isStale={!data || isFetching || draft !== debouncedDraft}
        />
        {latest && <GatewayClientLines catalogue={catalogue} policy={latest.name} />}
        <TitledSection title="Least privilege">
          <p className="text-muted">
            The tools that the work in this catalogue's runs has needed
            {latest && ', less those that the saved policy removes'}.
          </p>
          <DownloadLink href={buildHref('/api/policies/tools', query)} className={`${getButtonClasses()} self-start`}>
            <Download /> Tool list
          </DownloadLink>
        </TitledSection>
      </div>
      <textarea
        ref={area}
        aria-label="Policy file"
        value={draft}
        readOnly={edit.isPending}
        wrap="off"
        spellCheck={false}
        onChange={({ target }) => {
          setDraft(target.value);
          if (save.isError) save.reset();
          edit.reset();
        }}
        className="resize-none bg-panel p-4 font-mono text-xs leading-5 [font-variant-ligatures:none]"
      />
    </main>
  );
}
