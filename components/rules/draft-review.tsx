'use client';

import { partition } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatModelUsage } from '@/lib/models/usage';
import type { RuleDraftReport, UnexpressedSentence } from '@/lib/rules/draft/report';
import { formatCount } from '@/lib/support/text';
import { Button } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { CARD_CLASSES, TitledSection } from '../ui/section';
import { DraftedRuleRow, type DraftRowProps, UnexpressedSentenceRow } from './draft-rows';
import type { RuleDrafts, RuleDraftsUpdater } from './use-rule-drafts';

const LIST_CLASSES = 'divide-y rounded-lg border bg-panel';

interface Props extends Pick<RuleDrafts, 'decisions'> {
  catalogue: string;
  report: RuleDraftReport;
  update: RuleDraftsUpdater;
  onFinish(): void;
}

export function RuleDraftReview({ catalogue, report, decisions = {}, update, onFinish }: Props): ReactNode {
  const { drafts, sentenceCount, calls, spent, faults, warnings } = report;
  const [background, missed] = partition(report.unexpressed, ({ cause }) => cause === 'no-rule');
  const getRowProps = (key: string): DraftRowProps => ({
    catalogue,
    decision: decisions[key] ?? {},
    onDecide: (decision) => update((latest) => ({ ...latest, decisions: { ...latest.decisions, [key]: decision } })),
  });
  const renderSentences = (sentences: UnexpressedSentence[]): ReactNode => (
    <ul className={LIST_CLASSES}>
      {sentences.map((each) => (
        <UnexpressedSentenceRow key={each.number} sentence={each} {...getRowProps(`sentence ${each.number}`)} />
      ))}
    </ul>
  );
  const open = drafts.filter((_, at) => !decisions[`draft ${at}`]?.status).length;
  const isEditing = Object.values(decisions).some(({ status, edited }) => edited && !status);
  const mayDrop = (): boolean =>
    (open === 0 && !isEditing) ||
    window.confirm('Drop what you have not decided on? The rules that you accepted stay.');
  return (
    <>
      <div className={CARD_CLASSES}>
        <div className="flex flex-wrap items-center gap-2">
          <div role="status" className="min-w-64 flex-1">
            <p className="font-medium">
              {formatCount(drafts.length, 'draft')} from {formatCount(sentenceCount, 'sentence')}
              {drafts.length > 0 && `, ${open || 'none'} left to decide`}.
            </p>
            <p className="text-muted">
              {formatCount(calls, 'call')}. Tokens: {formatModelUsage(spent)}.
            </p>
          </div>
          <Button onClick={() => mayDrop() && update(({ text }) => ({ text }))}>Back to the text</Button>
          <Button onClick={() => mayDrop() && onFinish()}>Finish</Button>
        </div>
        <ErrorAlert text={faults.slice(0, 3).join('\n')} />
        {warnings.map((warning) => (
          <p key={warning} className="rounded-md bg-caution-soft px-3 py-2 text-caution">
            {warning}
          </p>
        ))}
      </div>
      {drafts.length > 0 && (
        <TitledSection title="Drafts">
          <ul className={LIST_CLASSES}>
            {drafts.map((draft, at) => (
              <DraftedRuleRow key={draft.rule.name} draft={draft} {...getRowProps(`draft ${at}`)} />
            ))}
          </ul>
        </TitledSection>
      )}
      {missed.length > 0 && <TitledSection title="Not expressed">{renderSentences(missed)}</TitledSection>}
      {background.length > 0 && (
        <details>
          <summary className="mb-2 font-medium">
            {formatCount(background.length, 'sentence')} in which the model found no rule
          </summary>
          {renderSentences(background)}
        </details>
      )}
    </>
  );
}
