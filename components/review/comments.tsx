'use client';

import { type ReactNode, useRef, useState } from 'react';
import { reviewAction } from '@/app/review/actions';
import type { Replay } from '@/lib/workspace/replay';
import { Button } from '../ui/button';
import { controlStyle, Fault } from '../ui/form';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-action';
import { useKeys } from '../ui/use-keys';
import { useReviewer } from './use-reviewer';

/** The comments on one step, and a field for another. */
export function Comments({
  replay: { id, reviews },
  step,
  onAdded,
}: {
  replay: Replay;
  step: number;
  onAdded(): void;
}): ReactNode {
  const [reviewer, setReviewer] = useReviewer();
  const [note, setNote] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const send = useAction<void, void>(
    () => reviewAction([id], { kind: 'comment', reviewer, step, note }),
    () => {
      setNote('');
      field.current?.blur();
      onAdded();
    },
  );
  useKeys({ ';': () => field.current?.focus() });
  return (
    <Section title="Comments">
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
        onChange={send.reset}
        onSubmit={(event) => {
          event.preventDefault();
          send.mutate();
        }}
      >
        <input
          ref={field}
          aria-label="Comment on this step"
          placeholder="Comment on this step (;)"
          value={note}
          onChange={({ target }) => setNote(target.value)}
          className={`${controlStyle} flex-1`}
        />
        {note && (
          <input
            aria-label="Signed"
            placeholder="Your name"
            value={reviewer}
            onChange={({ target }) => setReviewer(target.value)}
            className={`${controlStyle} w-28`}
          />
        )}
        <Button type="submit" disabled={!note || send.isPending}>
          Comment
        </Button>
      </form>
      <Fault text={send.error?.message} />
    </Section>
  );
}
