'use client';

import { Clock } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useEffect, useState } from 'react';
import { answerGatewayQuestionAction } from '@/app/fixes/gateway/actions';
import { revealHiddenCharacters } from '@/lib/support/hidden-characters';
import { isJsonObject, type Json } from '@/lib/support/json';
import type { ShownQuestion } from '@/lib/workspace/gateway/overview';
import { Badge } from '../ui/badge';
import { SingleClickButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';
import { useIsSettled } from './use-settled';

function useSecondsLeft(msLeft: number): number {
  const [seconds, setSeconds] = useState(Math.floor(msLeft / 1000));
  useEffect(() => {
    const end = Date.now() + msLeft;
    const timer = setInterval(() => setSeconds(Math.floor((end - Date.now()) / 1000)), 250);
    return () => clearInterval(timer);
  }, [msLeft]);
  return Math.max(seconds, 0);
}

function formatTimeLeft(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return minutes >= 60
    ? `${Math.floor(minutes / 60)} h ${minutes % 60} min`
    : `${minutes}:${`${seconds % 60}`.padStart(2, '0')}`;
}

/** An empty list or a null can change what a call does, so every value is shown. */
const formatArgument = (value: Json): string =>
  revealHiddenCharacters(typeof value === 'string' && value !== '' ? value : JSON.stringify(value, null, 2));

function QuestionArguments({ question }: { question: ShownQuestion }): ReactNode {
  const rows = isJsonObject(question.arguments) ? Object.entries(question.arguments) : [];
  return (
    <dl className="divide-y rounded-md border bg-page">
      {rows.map(([name, value]) => (
        <div
          key={name}
          className="wrap-anywhere grid grid-cols-[8rem_minmax(0,1fr)] gap-3 px-3 py-1.5 font-mono text-xs leading-5"
        >
          <dt className="text-muted">{revealHiddenCharacters(name)}</dt>
          <dd className="whitespace-pre-wrap">{formatArgument(value)}</dd>
        </div>
      ))}
      {rows.length === 0 && <div className="px-3 py-1.5 text-muted">No arguments.</div>}
    </dl>
  );
}

interface CardProps {
  question: ShownQuestion;
  /** Changes when the card moves on the page. */
  place: string;
  isBusy: boolean;
  onAnswer(isApproved: boolean): void;
}

function QuestionCard({ question, place, isBusy, onAnswer }: CardProps): ReactNode {
  const { tool, objections, client, gateway, policy, run, isCut, hasMaskedValues } = question;
  const seconds = useSecondsLeft(question.msLeft);
  const isOpen = useIsSettled(place) && !isBusy && seconds > 0;
  return (
    <li aria-label={tool} className="flex flex-col gap-3 rounded-lg border border-caution bg-panel p-4">
      <div className="flex items-start gap-3">
        <div className="wrap-anywhere min-w-0 flex-1">
          <h3 className="font-mono font-semibold">{revealHiddenCharacters(tool)}</h3>
          <p className="text-muted text-xs">
            {client} · {gateway} · under “{policy}”
            {run && (
              <>
                {' · '}
                <Link
                  href={`/runs/${run}`}
                  prefetch={false}
                  className="font-medium text-ink underline underline-offset-2"
                >
                  Calls so far
                </Link>
              </>
            )}
          </p>
        </div>
        <Badge tone="caution" title="With no answer by then, the call is refused.">
          <Clock /> <span className="tabular-nums">{formatTimeLeft(seconds)}</span> left
        </Badge>
      </div>
      <ul className="wrap-anywhere flex flex-col gap-1">
        {objections.map(({ rule, reason }) => (
          <li key={rule}>
            <b className="font-medium">{rule}.</b> {revealHiddenCharacters(reason)}
          </li>
        ))}
      </ul>
      <QuestionArguments question={question} />
      <div className="flex items-center gap-2">
        <p className="flex-1 text-caution">
          {isCut && 'The arguments are too long to show whole. The call sends all of them. '}
          {hasMaskedValues && 'Each sk-masked-secret stands for a real credential, which the call sends.'}
        </p>
        <SingleClickButton disabled={!isOpen} onClick={() => onAnswer(false)}>
          Refuse
        </SingleClickButton>
        <SingleClickButton tone="primary" disabled={!isOpen} onClick={() => onAnswer(true)}>
          Approve
        </SingleClickButton>
      </div>
    </li>
  );
}

export function GatewayQuestionList({ questions }: { questions: ShownQuestion[] }): ReactNode {
  // Held here, so that an error outlasts the card that it is about.
  const answer = useServerAction(({ id, isApproved }: { id: string; isApproved: boolean }) =>
    answerGatewayQuestionAction(id, isApproved),
  );
  const ids = questions.map(({ id }) => id);
  return (
    <TitledSection title="Waiting for you">
      <p role="status" className={questions.length > 0 ? 'sr-only' : 'text-muted'}>
        {questions.length > 0
          ? `Calls that wait for an answer: ${questions.length}`
          : 'No call is waiting for an answer.'}
      </p>
      <ul className="flex flex-col gap-3 empty:hidden">
        {questions.map((question, at) => (
          <QuestionCard
            key={question.id}
            question={question}
            place={ids.slice(0, at).join()}
            isBusy={answer.isPending}
            onAnswer={(isApproved) => answer.mutate({ id: question.id, isApproved })}
          />
        ))}
      </ul>
      <ErrorAlert text={answer.error?.message} />
    </TitledSection>
  );
}
