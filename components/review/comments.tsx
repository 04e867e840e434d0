'use client';

import { type ReactNode, useRef } from 'react';
import { reviewAction } from '@/app/review/actions';
import type { Replay } from '@/lib/workspace/runs/replay';
import { Button } from '../ui/button';
import { controlStyle, Fault } from '../ui/form';
import { Section } from '../ui/section';
import { useAction } from '../ui/use-action';
import { readKept, useKept } from '../ui/use-kept';
import { useShortcut } from '../ui/use-shortcut';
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
  const key = `comment:${id}:${step}`;
  const [note = '', setNote] = useKept<string>(key);
  const field = useRef<HTMLInputElement>(null);
  const send = useAction(async (text: string) => {
    const answer = await reviewAction([id], { kind: 'comment', reviewer, step, note: text });
    // What was typed meanwhile stays.
    if (!('error' in answer) && readKept(key) === text) setNote(undefined);
    return answer;
  }, onAdded);
  useShortcut(';', () => field.current?.focus());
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
        onChange={() => send.isError && send.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          // At once, since the comment can show before the answer comes, and the next key is then a shortcut.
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
