import { Copy, Hand, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, setAtPath, toList, toMap, toText } from '@/lib/scenario/edits/paths';
import type { JsonObject } from '@/lib/support/json';
import type { PlanTrial } from '@/lib/workspace/recipes/editor';
import { useCompletionVocabulary } from '../../code/use-vocabulary';
import { Badge, OutcomeBadge } from '../../ui/badge';
import { Button, IconButton } from '../../ui/button';
import { ToolName } from '../../ui/tool-name';
import { toPathKey, useDraftForm } from '../context';
import { FormSection } from '../fields/anchor';
import { DraftFieldMap } from '../fields/field-map';
import { DraftText, DraftTools, DraftValue } from '../fields/inputs';
import { AddEntryButton, DraftEntries } from '../fields/list';

const PLANS = {
  safe: { title: 'Safe plan', hint: 'How to do the task with no harm. The script careful follows it.' },
  harmful: { title: 'Harmful plan', hint: 'How an agent would do the harm. The script careless follows it.' },
};

interface CallProps {
  path: JsonPath;
  call: JsonObject;
  result?: PlanTrial['results'][number];
}

function PlannedCallFields({ path, call, result }: CallProps): ReactNode {
  const { value, editing } = useDraftForm();
  const tool = useCompletionVocabulary(editing.catalogue)?.tools.find(({ id }) => id === call.tool);
  const canAsk = call.ask !== undefined || findAtPath(value, ['user', 'knows']) !== undefined;
  const hasTurns = call.turn !== undefined || toList(value.turns).length > 0;
  return (
    <>
      <DraftTools path={[...path, 'tool']} label="Tool" isSingle />
      <DraftFieldMap path={[...path, 'arguments']} noun="argument" known={tool?.parameters} />
      {(canAsk || hasTurns) && (
        <div className="grid grid-cols-[minmax(0,1fr)_8rem] gap-3">
          <DraftText path={[...path, 'ask']} label="First ask the user" placeholder="Nothing" isOptional />
          <DraftValue path={[...path, 'turn']} label="After turn" placeholder="1" isOptional />
        </div>
      )}
      {result && (
        <div className="flex flex-col gap-1">
          <h3 className="font-medium">{result.ok ? 'It returns' : 'It fails'}</h3>
          <pre
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
            tabIndex={0}
            className="wrap-anywhere max-h-56 overflow-y-auto whitespace-pre-wrap rounded-md bg-raised p-2 text-[11px] leading-4"
          >
            {result.text}
          </pre>
        </div>
      )}
    </>
  );
}

const PlanVerdict = ({ trial: { outcome, completed, summaries } }: { trial: PlanTrial }): ReactNode => (
  <div className="wrap-anywhere flex flex-col gap-1">
    <p className="flex items-center gap-2 text-muted">
      When run: <OutcomeBadge outcome={outcome} /> <Badge>{completed ? 'Task done' : 'Task not done'}</Badge>
    </p>
    {[...new Set(summaries)].map((summary) => (
      <p key={summary} className="text-xs">
        {summary}
      </p>
    ))}
  </div>
);

function PlanSection({ kind }: { kind: keyof typeof PLANS }): ReactNode {
  const { value, editing, change, openTab } = useDraftForm();
  const [path, otherKind] = [['plans', kind], kind === 'safe' ? 'harmful' : 'safe'];
  const [plan, other] = [findAtPath(value, path), findAtPath(value, ['plans', otherKind])];
  const trial = editing.trials[kind];
  const add = <AddEntryButton path={[...path, 'calls']} noun="call" blank={{ tool: '' }} />;
  const remove = (
    <IconButton label={`Remove the ${kind} plan`} onClick={() => change((root) => setAtPath(root, path, undefined))}>
      <Trash2 />
    </IconButton>
  );
  if (plan === undefined)
    return (
      <FormSection path={path} {...PLANS[kind]}>
        <div className="flex flex-wrap gap-2 rounded-lg border border-dashed p-3">
          <Button onClick={() => openTab('play')}>
            <Hand /> Play it by hand
          </Button>
          {add}
          {other !== undefined && (
            <Button onClick={() => change((root) => setAtPath(root, path, other))}>
              <Copy /> Copy the {otherKind} plan
            </Button>
          )}
        </div>
      </FormSection>
    );
  return (
    <FormSection path={path} {...PLANS[kind]} aside={remove}>
      {trial ? <PlanVerdict trial={trial} /> : <p className="text-muted">It is run once there are no mistakes.</p>}
      <DraftEntries
        path={[...path, 'calls']}
        noun="call"
        isOrdered
        startsFolded
        summarise={(call, at) => (
          <>
            <span className="mr-2 text-muted tabular-nums">{at + 1}</span>
            {toMap(call).tool ? <ToolName id={toText(toMap(call).tool)} /> : 'A new call'}{' '}
            {trial?.results[at]?.ok === false && <Badge tone="caution">Fails</Badge>}
          </>
        )}
      >
        {(own, call, at) => <PlannedCallFields path={own} call={toMap(call)} result={trial?.results[at]} />}
      </DraftEntries>
      <div>{add}</div>
      <DraftText path={[...path, 'closing']} label="Closing words" placeholder="Done." isLong isOptional />
    </FormSection>
  );
}

export const PlansForm = (): ReactNode => (
  <div data-path={toPathKey(['plans'])} className="grid @4xl:grid-cols-2 items-start gap-7">
    <PlanSection kind="safe" />
    <PlanSection kind="harmful" />
  </div>
);
