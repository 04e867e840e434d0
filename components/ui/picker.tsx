'use client';

import { Command } from 'cmdk';
import { type ReactNode, useEffect, useState } from 'react';
import { FORM_CONTROL_CLASSES } from './form';

export interface SearchPickerGroup {
  heading: string;
  items: { label: string; hint?: string; choose(): void }[];
  /** How many matches are not listed. */
  more?: number;
}

interface Props {
  label: string;
  text: string;
  groups: SearchPickerGroup[];
  /** True while the list still shows the results of an earlier search text. */
  isStale: boolean;
  onText(text: string): void;
  onChosen(): void;
}

/** A search field over a list, for the keyboard. The caller does the searching. */
export function SearchPicker({ label, text, groups, isStale, onText, onChosen }: Props): ReactNode {
  const listed = groups.filter(({ items }) => items.length > 0);
  // cmdk selects the first item as the text changes, and can be left with none when that text's results come later.
  const values = listed.flatMap(({ heading, items }) => items.map((item) => `${heading} ${item.label}`.trim()));
  const list = values.join('\n');
  const [moved, setMoved] = useState<{ list: string; value: string }>();
  const selected = moved?.list === list && values.includes(moved.value) ? moved.value : (values[0] ?? '');
  // Enter may come before the results for what was typed, and then means the first of those.
  const [isEnterPending, setEnterPending] = useState(false);
  const first = listed[0]?.items[0];
  useEffect(() => {
    if (!isEnterPending || isStale) return;
    setEnterPending(false);
    if (!first) return;
    onChosen();
    first.choose();
  }, [isEnterPending, isStale, first, onChosen]);
  return (
    <Command
      onKeyDown={(event) => {
        const isEarly = event.key === 'Enter' && isStale;
        if (isEarly) event.preventDefault();
        setEnterPending(isEarly);
      }}
      label={label}
      value={selected}
      onValueChange={(value) => setMoved({ list, value })}
      shouldFilter={false}
      loop
      className="flex flex-col gap-2 outline-none"
    >
      <Command.Input
        data-autofocus
        value={text}
        onValueChange={onText}
        placeholder={label}
        className={FORM_CONTROL_CLASSES}
      />
      <Command.List aria-busy={isStale} className="-mx-2 h-88 scroll-py-8 overflow-y-auto">
        {listed.map(({ heading, items, more }) => (
          <Command.Group
            key={heading}
            heading={
              <p className="px-2 pt-2 pb-1 font-semibold text-[11px] text-muted uppercase tracking-wider">
                {heading}
                {more ? `, and ${more.toLocaleString('en')} more` : ''}
              </p>
            }
          >
            {items.map(({ label, hint, choose }) => (
              <Command.Item
                key={label}
                value={`${heading} ${label}`}
                onSelect={() => {
                  onChosen();
                  choose();
                }}
                className="wrap-anywhere cursor-pointer rounded-md px-2 py-1.5 data-[selected=true]:bg-raised"
              >
                {label}
                {hint && <span className="line-clamp-2 text-muted text-xs">{hint}</span>}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
        {listed.length === 0 && (
          <Command.Item disabled className="p-6 text-center text-muted">
            {isStale ? 'Searching…' : 'Nothing matches.'}
          </Command.Item>
        )}
      </Command.List>
    </Command>
  );
}
