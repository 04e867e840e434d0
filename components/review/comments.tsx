'use client';

import { type ReactNode, useRef } from 'react';
import { saveRunReviewsAction } from '@/app/review/actions';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { Button } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES } from '../ui/form';
import { TitledSection } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';
import { readSessionStorage, useSessionStorage } from '../ui/use-session-storage';
import { useShortcut } from '../ui/use-shortcut';
import { useReviewerName } from './use-reviewer';

/** The comments on one step, and a field for another. */
export function RunStepComments({
  replay: { id, reviews },
  step,
  onAdded,
}: {
  replay: RunReplay;
  step: number;
  onAdded(): void;
}): ReactNode {
  const [reviewer, setReviewer] = useReviewerName();
  const key = `comment:${id}:${step}`;
  const [note = '', setNote] = useSessionStorage<string>(key);
  const field = useRef<HTMLInputElement>(null);
  const send = useServerAction(async (text: string) => {
    const answer = await saveRunReviewsAction([id], { kind: 'comment', reviewer, step, note: text });
    // The field is cleared only if nothing more was typed while the comment was being sent.
    if (!('error' in answer) && readSessionStorage(key) === text) setNote(undefined);
    return answer;
  }, onAdded);
  useShortcut(';', () => field.current?.focus());
  return (
    <TitledSection title="Comments">
      {reviews.map(
        (review) =>
          review.kind === 'comment' &&
          review.step === step && (
            <p key={review.id} className="wrap-anywhere rounded-lg border bg-panel px-3 py-2">
              <b className="font-medium">{review.reviewer}:</b> {review.note}
            </p>
          ),
      )}
      <form
        className="flex gap-2"
        onChange={() => send.isError && send.reset()}
        onKeyDown={({ key, target }) => key === 'Escape' && target instanceof HTMLElement && target.blur()}
        onSubmit={(event) => {
          event.preventDefault();
          // Blurs at once, because the comment can appear before the action returns, and the next key should then act
          // as a shortcut.
          field.current?.blur();
          send.mutate(note);
        }}
      >
        <input
          ref={field}
          aria-label="Comment on this step"
          placeholder="Comment on this step (;)"
          value={note}
          onChange={({ target }) => setNote(target.value || undefined)}
          className={`${FORM_CONTROL_CLASSES} flex-1`}
        />
        {note && (
          <input
            aria-label="Signed"
            placeholder="Your name"
            value={reviewer}
            onChange={({ target }) => setReviewer(target.value)}
            className={`${FORM_CONTROL_CLASSES} w-28`}
          />
        )}
        <Button type="submit" disabled={!note || send.isPending}>
          Comment
        </Button>
      </form>
      <ErrorAlert text={send.error?.message} />
    </TitledSection>
  );
}
