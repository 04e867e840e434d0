import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  insertCompletionText,
  pickedCompletion,
} from '@codemirror/autocomplete';
import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Prec, type Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import CodeMirror, { type BasicSetupOptions } from '@uiw/react-codemirror';
import { clamp } from 'es-toolkit';
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { CodeSuggestion } from '@/lib/rules/completion/suggestion';
import { CEL_LANGUAGE } from './cel-language';
import type { CodeFieldProps, CodeMark } from './code-field-props';
import { CODE_THEME } from './theme';

const SHARED_SETUP: BasicSetupOptions = {
  autocompletion: false,
  drawSelection: false,
  allowMultipleSelections: false,
  foldGutter: false,
  foldKeymap: false,
  searchKeymap: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  highlightSelectionMatches: false,
  syntaxHighlighting: false,
};
const SETUPS = { yaml: SHARED_SETUP, cel: { ...SHARED_SETUP, lineNumbers: false } };

function toCompletion({
  label,
  insert = label,
  closing = '',
  detail,
  description,
  isMinor,
}: CodeSuggestion): Completion {
  return {
    label,
    detail,
    info: description || undefined,
    boost: isMinor ? -50 : 0,
    apply: (view, completion, from, to) =>
      view.dispatch({
        ...insertCompletionText(view.state, insert + closing, from, to),
        selection: { anchor: from + insert.length },
        annotations: pickedCompletion.of(completion),
      }),
  };
}

const getLine = (document: Text, line: number): ReturnType<Text['line']> =>
  document.line(clamp(line, 1, document.lines));

function toDiagnostic(document: Text, { line, message, severity }: CodeMark): Diagnostic {
  const { from, to, text } = getLine(document, line);
  return { from: from + text.length - text.trimStart().length, to, message, severity };
}

export default function CodeMirrorView(props: CodeFieldProps): ReactNode {
  const { language, label, describedBy, isInvalid, placeholder, value, marks, reveal } = props;
  const [view, setView] = useState<EditorView>();
  // A new callback would reconfigure the editor on every key.
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });
  const onChange = useCallback((text: string) => latest.current.onChange(text), []);
  const completion = useMemo(() => {
    const suggest: CompletionSource = async ({ state, pos, explicit }) => {
      const found = await latest.current.complete(state.doc.toString(), pos);
      // Unasked, the list stays shut between words and on a new line, so that Enter still starts a line.
      const isWanted = explicit || found?.typed || /([.'"]|: )$/.test(state.sliceDoc(Math.max(pos - 2, 0), pos));
      return found && isWanted ? { from: pos - found.typed.length, options: found.options.map(toCompletion) } : null;
    };
    return autocompletion({ override: [suggest], icons: false });
  }, []);
  const extensions = useMemo(
    () => [
      // The page's policy is that of its first response. The layout is given a new nonce at each refresh.
      EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce ?? ''),
      EditorView.contentAttributes.of({
        'aria-label': label,
        'aria-invalid': String(isInvalid === true),
        tabindex: '0',
        ...(describedBy && { 'aria-describedby': describedBy }),
      }),
      EditorView.lineWrapping,
      // With no list open, Tab leaves the field.
      Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
      completion,
      CODE_THEME,
      language === 'yaml' ? [yaml(), lintGutter()] : CEL_LANGUAGE,
    ],
    [language, label, describedBy, isInvalid, completion],
  );
  useEffect(() => {
    if (view && marks)
      view.dispatch(
        setDiagnostics(
          view.state,
          marks.map((mark) => toDiagnostic(view.state.doc, mark)),
        ),
      );
  }, [view, marks]);
  useEffect(() => {
    if (!view || !reveal) return;
    view.dispatch({ selection: { anchor: getLine(view.state.doc, reveal.line).to }, scrollIntoView: true });
    view.focus();
  }, [view, reveal]);
  return (
    <CodeMirror
      className="h-full min-h-0 min-w-0"
      theme="none"
      indentWithTab={false}
      basicSetup={SETUPS[language]}
      extensions={extensions}
      placeholder={placeholder}
      value={value}
      onChange={onChange}
      onCreateEditor={setView}
    />
  );
}
