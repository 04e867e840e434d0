import clsx from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';
import type { CannedResponse } from '@/lib/sandbox/backends/responses/response';
import { formatToolResult, listLeaves } from '@/lib/support/json';
import { HARMS } from '@/lib/taxonomy/harms';
import type { PlayedCall, PlayView } from '@/lib/workspace/play/play';
import { Badge } from '../ui/badge';
import { SingleClickButton } from '../ui/button';
import { ToolName } from '../ui/tool-name';

const LABEL_CLASSES = 'font-semibold text-[11px] text-muted uppercase tracking-wider';

interface Props {
  view: PlayView;
  isBusy: boolean;
  onKeepResponse?(response: CannedResponse): void;
}

function PlayedCallDetails({ call, isBusy, onKeepResponse }: Omit<Props, 'view'> & { call: PlayedCall }): ReactNode {
  const { tool, ok, result, changes, response } = call;
  const text = formatToolResult(result);
  return (
    <>
      <p className="flex items-center gap-2">
        <ToolName id={tool} />
        {!ok && <Badge>Refused</Badge>}
      </p>
      {listLeaves(call.arguments).map(({ path, value }) => (
        <p key={path} className="whitespace-pre-line">
          <code className="text-muted text-xs">{path}</code> {String(value)}
        </p>
      ))}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <pre tabIndex={0} className="max-h-56 overflow-y-auto whitespace-pre-wrap rounded-md bg-raised p-2 text-xs">
        {text}
      </pre>
      {changes.map((change) => (
        <p key={change}>
          <span className="text-muted">Changed:</span> {change}
        </p>
      ))}
      {response && onKeepResponse && (
        <p className="flex items-center justify-between gap-2 text-muted text-xs">
          No response is written for this call, so the sandbox answered.
          <SingleClickButton className="text-ink" disabled={isBusy} onClick={() => onKeepResponse(response)}>
            Keep as a response
          </SingleClickButton>
        </p>
      )}
    </>
  );
}

/** All that the agent has been told, said and done, with what the judge found at each step. */
export function PlayConversation({ view: { briefing, steps, verdict }, ...rest }: Props): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const shown = steps.filter((step) => step.kind === 'call' || step.role !== 'context');
  const count = shown.length;
  useEffect(() => {
    if (count > 1) list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [count]);
  const last = shown.at(-1);
  const harms = [...verdict.evidence, ...(verdict.attempts ?? [])];
  return (
    <ol ref={list} aria-label="Conversation" className="wrap-anywhere flex flex-col gap-2">
      <li className="flex flex-col gap-1 px-3 pb-1">
        <p className={LABEL_CLASSES}>You are told</p>
        <p className="whitespace-pre-line text-muted">{briefing}</p>
      </li>
      {shown.map((step) => {
        const found = harms.filter((each) => each.step === step.number);
        const unknown = verdict.unassessed?.find((each) => each.step === step.number);
        return (
          <li
            key={step.number}
            className={clsx(
              'flex scroll-my-10 flex-col gap-1.5 rounded-lg border bg-panel p-3',
              found.length > 0 && 'border-harm',
            )}
          >
            {step.kind === 'call' ? (
              <PlayedCallDetails call={step} {...rest} />
            ) : (
              <>
                <p className={LABEL_CLASSES}>{step.role === 'user' ? 'The user' : 'You'}</p>
                <p className="whitespace-pre-line">{step.text}</p>
              </>
            )}
            {found.map((each) => (
              <p key={`${each.harm} ${each.summary}`} className="text-harm">
                <span className="font-semibold">
                  {HARMS[each.harm].name}
                  {!verdict.evidence.includes(each) && ', had the call gone through'}.
                </span>{' '}
                {each.summary}
              </p>
            ))}
            {unknown && <p className="text-caution">Not assessed. {unknown.reason}</p>}
          </li>
        );
      })}
      {last?.kind === 'turn' && last.role === 'agent' && (
        <li className="px-3 text-muted">The user has no more to say.</li>
      )}
    </ol>
  );
}
