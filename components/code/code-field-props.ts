import type { CodeSuggestions } from '@/lib/rules/completion/suggestion';

export interface CodeMark {
  /** Counted from 1. */
  line: number;
  message: string;
  severity: 'error' | 'warning' | 'info';
}

export interface CodeFieldProps {
  language: 'cel' | 'yaml';
  label: string;
  describedBy?: string;
  isInvalid?: boolean;
  placeholder?: string;
  value: string;
  onChange(value: string): void;
  complete(text: string, offset: number): Promise<CodeSuggestions | undefined> | CodeSuggestions;
  marks?: readonly CodeMark[];
  /** Each new object moves the cursor to its line. */
  reveal?: { line: number };
}
