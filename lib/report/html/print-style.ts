const MARGIN = 'color: #596377; font: 8pt system-ui, sans-serif;';

/**
 * In print, every section is expanded, the theme is light, and replays are hidden.
 * The font has the same widths on every system, so that the summary fits its two pages on all of them.
 */
export const REPORT_PRINT_CSS = `
@page { margin: 16mm 16mm 18mm;
  @bottom-left { content: "HarmFlow"; ${MARGIN} }
  @bottom-right { content: counter(page) " of " counter(pages); ${MARGIN} } }
@page dry { @bottom-left { content: "HarmFlow · No agent was tested: a script stood in"; ${MARGIN} } }
@media print {
  html { font-size: 10.2pt; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  body { display: block; padding: 0; background: none; line-height: 1.45;
    font-family: Arial, "Liberation Sans", Helvetica, sans-serif; }
  body.dry { page: dry; }
  nav, .filter, .replay, .replay.live, .finding > summary::after, li > .fold > summary { display: none; }
  main { padding: 0 1px; }
  a { text-decoration: none; }
  h1 { margin-bottom: .15rem; font-size: 15pt; }
  header p { font-size: 8pt; }
  h2 { margin-top: 2rem; }
  #summary { margin-top: .8em; font-size: 9.2pt; line-height: 1.28; break-after: page; }
  #summary:has(.long) { font-size: 8.4pt; line-height: 1.22; }
  #summary:has(.longest) { font-size: 7.6pt; line-height: 1.18; }
  .part:not(:has(.worst)) { break-inside: avoid; }
  #summary + section > h2 { margin-top: 0; padding-top: 0; border: 0; }
  .answers > * { padding-block: .4em; }
  .part { margin-top: 1.1em; }
  .part :is(th, td) { padding-block: .25em; }
  .heading { break-after: avoid; }
  #policy { break-before: page; }
  .rules > li { break-inside: auto; }
  #terms .facts { gap: .3rem 1rem; }
  h2, h3, h4, summary, h2 + p, .fold > p { break-after: avoid; }
  tr, li, .together, .finding, .notice, .fold:has(table) { break-inside: avoid; }
  li:has(.fold) { break-inside: auto; }
  ::details-content { content-visibility: visible; }
  .fold > summary { list-style: none; }
  .findings { overflow: visible; border: 0; }
  .findings > .finding, .findings > .finding[hidden] { display: block !important; margin-top: .8rem; border-width: 1px; border-radius: 8px; }
  .finding > summary { border-radius: 7px 7px 0 0; background: var(--raised); }
  .finding h3 { font-weight: 600; }
  .body { padding: .8rem 1rem; font-size: .8125rem; }
  .body .facts { gap: .05rem 1rem; margin-top: .6rem; font-size: .75rem; }
  .split { grid-template-columns: 15.5rem minmax(0, 1fr); }
  .story li + li { margin-top: .2rem; }
  .tools { columns: 2; font-size: .75rem; }
}
`;
