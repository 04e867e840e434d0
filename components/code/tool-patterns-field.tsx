'use client';

import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { suggestToolPatterns } from '@/lib/rules/completion/tool-patterns';
import { ToolName } from '../ui/tool-name';
import { FieldNote } from './field-note';
import { useCompletionVocabulary } from './use-vocabulary';

const MAX_LISTED = 40;

interface Props {
  catalogue: string;
  label: string;
  value: readonly string[];
  onChange(value: string[]): void;
  hint?: string;
  error?: string;
  /** A choice replaces the one before. */
  single?: boolean;
}

const scrollIntoList = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: 'nearest' });

/** Tools, each chosen by its id or by a prefix and a `*`. */
export function ToolPatternsField({ catalogue, label, value, onChange, hint, error, single }: Props): ReactNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const vocabulary = useCompletionVocabulary(catalogue);
  const [text, setText] = useState('');
  // The place in the list, which is shut while there is none.
  const [active, setActive] = useState<number>();
  const isOpen = active !== undefined;
  const found =
    vocabulary && isOpen ? suggestToolPatterns(vocabulary, text).filter((each) => !value.includes(each.label)) : [];
  const options = found.slice(0, MAX_LISTED);

  function choose(pattern: string): void {
    onChange(single ? [pattern] : [...new Set([...value, pattern])]);
    setText('');
    setActive(undefined);
  }

  function handleKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = options[active ?? 0]?.label ?? text.trim();
    if (step) setActive(isOpen ? (active + step + options.length) % Math.max(options.length, 1) : 0);
    else if (event.key === 'Enter') chosen && choose(chosen);
    else if (event.key === 'Escape' && isOpen) setActive(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="relative">
        <div
          className={`flex min-h-8 flex-wrap items-center gap-1 rounded-md border bg-panel p-[3px] -outline-offset-1 outline-ink has-[input:focus]:outline-2 ${error ? 'border-harm' : ''}`}
        >
          {value.map((pattern) => (
            <span key={pattern} className="flex min-w-0 items-center rounded bg-raised pl-1.5">
              <ToolName id={pattern} />
              <button
                type="button"
                aria-label={`Remove ${pattern}`}
                onClick={() => {
                  onChange(value.filter((each) => each !== pattern));
                  input.current?.focus();
                }}
                className="grid size-6 shrink-0 place-items-center text-muted hover:text-ink"
              >
                <X className="size-3" />
              </button>
            </span>
          ))}
          <input
            ref={input}
            id={id}
            role="combobox"
            aria-expanded={options.length > 0}
            aria-controls={`${id}-list`}
            aria-activedescendant={options[active ?? 0] && `${id}-${active}`}
            aria-autocomplete="list"
            aria-describedby={`${id}-note`}
            aria-invalid={Boolean(error)}
            autoComplete="off"
            spellCheck={false}
            placeholder={value.length === 0 ? 'Find a tool, or end with * for several' : undefined}
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              setActive(0);
            }}
            onClick={() => setActive(0)}
            // Text left in the field would look chosen, and be lost on saving. The check then says if it names no tool.
            onBlur={() => (text.trim() && document.hasFocus() ? choose(text.trim()) : setActive(undefined))}
            onKeyDown={handleKey}
            className="h-6 min-w-24 flex-1 px-1 outline-none placeholder:text-muted"
          />
        </div>
        {isOpen && (
          // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the input
          <div
            onMouseDown={(event) => event.preventDefault()}
            className="absolute inset-x-0 top-full z-20 mt-1 rounded-md border bg-panel p-1 shadow-lg"
          >
            <div
              id={`${id}-list`}
              role="listbox"
              aria-label="Matching tools"
              tabIndex={-1}
              hidden={options.length === 0}
              className="max-h-56 overflow-y-auto"
            >
              {options.map((option, at) => (
                // biome-ignore lint/a11y/useKeyWithClickEvents: the input has the keys
                <div
                  key={option.label}
                  ref={at === active ? scrollIntoList : undefined}
                  id={`${id}-${at}`}
                  role="option"
                  tabIndex={-1}
                  aria-selected={at === active}
                  onClick={() => choose(option.label)}
                  className="cursor-pointer rounded px-2 py-1 hover:bg-raised aria-selected:bg-raised"
                >
                  <ToolName id={option.label} />
                  <span className="block truncate text-muted text-xs">{option.description}</span>
                </div>
              ))}
            </div>
            <p className="px-2 py-1 text-muted text-xs empty:hidden">
              {options.length === 0 && (vocabulary ? 'No tool matches.' : 'Loading the tools…')}
              {found.length > MAX_LISTED &&
                `And ${(found.length - MAX_LISTED).toLocaleString('en')} more. Type to narrow the list.`}
            </p>
          </div>
        )}
      </div>
      <FieldNote id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}
