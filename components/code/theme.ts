import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const MONO = '"JetBrains Mono Variable", ui-monospace, monospace';
const SANS = '"Inter Variable", system-ui, sans-serif';

// The library draws its marks with `data:` images, which the Content-Security-Policy forbids.
const styleMarks = (severity: string, colour: string): Record<string, Record<string, string>> => ({
  [`.cm-lintRange-${severity}`]: { backgroundImage: 'none', textDecoration: `underline wavy ${colour} 1px` },
  [`.cm-lint-marker-${severity}`]: { content: 'normal', background: colour },
  [`.cm-diagnostic-${severity}`]: { borderLeft: `3px solid ${colour}` },
});

/** In the app's colour tokens, so it follows light and dark. Colour is kept for mistakes, and syntax is shown in greys. */
export const CODE_THEME = [
  EditorView.theme({
    '&': { height: '100%', border: '1px solid var(--line)', borderRadius: '6px', background: 'var(--panel)' },
    '&.cm-focused': { outline: '2px solid var(--ink)', outlineOffset: '-1px' },
    '&:has([aria-invalid=true])': { borderColor: 'var(--harm)' },
    '.cm-scroller': { fontFamily: MONO, fontSize: '12px', lineHeight: '20px', fontVariantLigatures: 'none' },
    '.cm-content': { minHeight: '54px', padding: '6px 0', caretColor: 'var(--ink)' },
    '.cm-line': { padding: '0 8px' },
    '.cm-placeholder': { color: 'var(--muted)' },
    '.cm-gutters': { border: 'none', borderRadius: '6px 0 0 6px', background: 'var(--page)', color: 'var(--muted)' },
    '&.cm-focused .cm-matchingBracket': { background: 'var(--raised)', outline: '1px solid var(--stroke)' },
    '&.cm-focused .cm-nonmatchingBracket': { background: 'var(--harm-soft)' },
    '.cm-tooltip': {
      border: '1px solid var(--line)',
      borderRadius: '6px',
      background: 'var(--panel)',
      color: 'var(--ink)',
      boxShadow: '0 6px 20px rgb(0 0 0 / 0.18)',
      fontSize: '12px',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '4px', maxHeight: '15rem', fontFamily: MONO },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '1px 6px', borderRadius: '4px', lineHeight: '20px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--raised)', color: 'var(--ink)' },
    '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: '700' },
    '.cm-completionDetail': { color: 'var(--muted)', fontFamily: SANS, fontStyle: 'normal' },
    '.cm-tooltip.cm-completionInfo': { padding: '6px 8px', maxWidth: '18rem' },
    '.cm-diagnostic': { maxWidth: '32rem' },
    '.cm-lint-marker': { width: '8px', height: '8px', margin: '6px 0 0 2px', borderRadius: '50%' },
    '.cm-lint-marker-warning': { borderRadius: '1px' },
    '.cm-panels': { background: 'var(--panel)', color: 'var(--ink)' },
    ...styleMarks('error', 'var(--harm)'),
    ...styleMarks('info', 'var(--stroke)'),
    ...styleMarks('warning', 'var(--caution)'),
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.definition(tags.propertyName), tags.keyword], fontWeight: '650' },
      { tag: [tags.operator, tags.punctuation, tags.meta], color: 'var(--muted)' },
      { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
      { tag: tags.special(tags.literal), background: 'var(--raised)', borderRadius: '3px' },
    ]),
  ),
];
