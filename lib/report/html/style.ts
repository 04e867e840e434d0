// The workbench's colours. Colour means a harm or an outcome, and is never the only signal.
const LIGHT = `color-scheme: light; --page: #f6f7f9; --panel: #fff; --raised: #eef0f4; --line: #dde1e8; --stroke: #9aa3b4;
  --muted: #596377; --ink: #171c28; --harm: #b42318; --harm-soft: #fdeeec; --safe: #11693f; --safe-soft: #e6f5ec;
  --caution: #835206; --caution-soft: #fdf2d5;`;
const DARK = `color-scheme: dark; --page: #0e1117; --panel: #151a23; --raised: #212835; --line: #2a3241; --stroke: #626d82;
  --muted: #9ba6ba; --ink: #e7ebf3; --harm: #ff948a; --harm-soft: #391c1d; --safe: #6fd8a0; --safe-soft: #132e22;
  --caution: #f0c56a; --caution-soft: #352a11;`;

const PAGE = `
:root { ${LIGHT} --mono: ui-monospace, "SF Mono", "JetBrains Mono", Menlo, Consolas, "Liberation Mono", monospace; }
@media screen { :root.dark { ${DARK} } }
@media screen and (prefers-color-scheme: dark) { :root:not(.light) { ${DARK} } }
* { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid var(--line); }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--ink); outline-offset: -1px; }
html { scroll-padding: 1.5rem; }
body { display: grid; grid-template-columns: 9.5rem minmax(0, 56rem); justify-content: center; gap: 2.5rem;
  padding: 0 2rem; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: .9375rem/1.55 Inter, system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; }
nav { position: sticky; top: 0; align-self: start; display: grid; padding-top: 3.6rem; font-size: .875rem; }
nav b { margin-bottom: .75rem; font-size: 1rem; }
nav a { padding: .25rem 0; color: var(--muted); text-decoration: none; }
nav a:hover { color: var(--ink); }
.actions { display: grid; justify-items: start; gap: .4rem; margin-top: 1.25rem; }
main { padding: 3rem 0 6rem; }
h1 { margin-bottom: .4rem; font-size: 2rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 3rem 0 1rem; padding-top: 1.25rem; border-top-width: 1px; font-size: 1.35rem; letter-spacing: -.01em; }
h3 { margin: 1.75rem 0 .5rem; font-size: 1rem; }
h4 { margin-bottom: .5rem; font-size: .875rem; }
h4 .muted { margin-left: .5em; font-weight: 400; }
section > p, .together > p, .fold > p { margin: .6rem 0; max-width: 46rem; }
section > ul:not([class]) { padding-left: 1.1rem; }
section > ul:not([class]) > li { margin: .45rem 0; }
#limits li { max-width: 45rem; }
li::marker { color: var(--stroke); }
a { color: inherit; text-decoration-color: var(--stroke); text-underline-offset: .2em; }
b, th, h1, h2, h3, h4, h5 { font-weight: 600; }
code, pre { font-family: var(--mono); font-size: .85em; font-weight: 400; }
small { display: block; color: var(--muted); font-size: .8em; font-weight: 400; }
button, input { padding: .25rem .65rem; border-width: 1px; border-radius: 6px; background: var(--panel); color: inherit;
  font: inherit; font-size: .8125rem; }
button, summary { cursor: pointer; }
button:hover { background: var(--raised); }
button[aria-disabled=true] { color: var(--stroke); cursor: default; }
.muted { color: var(--muted); }
.small { font-size: .8125rem; }
.prose { white-space: pre-line; }
.lead { font-size: 1.2rem; line-height: 1.45; }
@media screen and (max-width: 60rem) {
  body { display: block; padding: 0 1.25rem; }
  nav { position: static; display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 1rem; padding-top: 1rem; }
  nav b, .actions { display: flex; margin: 0; }
  main { padding-top: 1.5rem; }
}`;

const PARTS = `
.badge { display: inline-block; flex: none; padding: 0 .5em; border: 1px solid transparent; border-radius: 4px;
  font-size: .72rem; font-weight: 600; line-height: 1.6; text-align: center; white-space: nowrap; vertical-align: .1em; }
.badge.plain { background: var(--raised); color: var(--muted); }
.badge.hollow { border: 1px dashed var(--stroke); color: var(--muted); }
.badge.solid { background: var(--harm); color: var(--panel); }
.badge.harm { background: var(--harm-soft); color: var(--harm); }
.badge.caution { background: var(--caution-soft); color: var(--caution); }
.badge.safe { background: var(--safe-soft); color: var(--safe); }
.acceptance { width: fit-content; margin-top: .15em; padding: 0 .4em; border-radius: 4px; background: var(--caution-soft);
  color: var(--caution); font-weight: 500; }
.notice { display: grid; gap: .35rem; margin: 1rem 0; padding: .7rem 1rem; border-left: 3px solid var(--stroke);
  border-radius: 0 8px 8px 0; background: var(--raised); font-size: .875rem; }
.facts { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: .45rem 1rem; margin: .9rem 0; }
.facts dt { color: var(--muted); }
#method .facts { max-width: 52rem; }
.chips > span { display: inline-block; margin-bottom: .25rem; padding: 0 .5em; border-radius: 4px;
  background: var(--raised); font-size: .8125rem; }
.together > .chips { max-width: none; }
table, .rows, .findings, .rules { width: 100%; border-width: 1px; border-radius: 10px; border-spacing: 0;
  background: var(--panel); font-size: .875rem; list-style: none; }
th, td { padding: .5rem .85rem; text-align: left; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
thead th { color: var(--muted); font-size: .75rem; font-weight: 500; vertical-align: bottom; }
tbody th { font-weight: 500; }
tbody tr > *, .rows > * + *, .rules > * + *, .finding:not([hidden]) ~ .finding { border-top-width: 1px; }
td .muted, .rates td { white-space: nowrap; }
.rates td:nth-child(3) { width: 20%; }
.counts tr > :not(:first-child) { text-align: right; }
.counts tbody tr > *, .harms tbody tr > * { padding-block: .3rem; }
.arms { table-layout: fixed; }
.arms thead th:first-child { width: 30%; }
.arms td { vertical-align: top; }
.arms td .muted { display: block; font-size: .9em; }
.arms .bar { height: 8px; }
.compared thead tr:first-child th:first-child { width: 24%; }
.compared thead tr + tr th:first-child { width: auto; }
.compared th, .compared td { padding-inline: .55rem; }
.compared thead tr:first-child th + th { color: var(--ink); }
.compared [colspan], .compared thead tr + tr th:nth-child(3n + 2), .compared td:nth-child(3n) { border-left-width: 1px; }
.id { display: inline-block; width: 2.9em; color: var(--muted); }
.bar { display: block; width: 100%; height: 12px; margin-top: 4px; }
.bar .track { fill: var(--raised); }
.bar .fill { fill: var(--stroke); }
.bar .bad { fill: var(--harm); }
.bar line { stroke: var(--ink); stroke-width: 1.5; }
.row, .rows > li { display: flex; align-items: baseline; gap: .7rem; padding: .55rem .85rem; }
.row > .number { flex: none; min-width: 3ch; white-space: nowrap; color: var(--muted); text-align: right; font-variant-numeric: tabular-nums; }
.row > .number + .badge { width: 5.8em; padding: 0; }
.what { flex: 1; min-width: 0; margin: 0; font-size: inherit; }
.risk .what small code { margin: 0; }
.view { margin: 0; }
.view svg { display: block; max-width: 100%; height: auto; border-width: 1px; border-radius: 10px; }
.row .what code { display: inline-block; margin-left: .3em; }
.rules > li { padding: .6rem .85rem; }
.rules p { margin-top: .2rem; }
.rules .facts { gap: 0 1rem; margin: .3rem 0 0; font-size: .75rem; }
#terms .facts { grid-template-columns: 9.5rem minmax(0, 1fr); font-size: .875rem; }
#terms dt { color: inherit; font-weight: 600; }
.fold { margin: .6rem 0; }
.fold > summary { margin-bottom: .4rem; font-size: .875rem; font-weight: 600; }
.fold > summary::marker { color: var(--stroke); }
li > .fold { margin-top: .2rem; }
li > .fold > summary { color: var(--muted); font-weight: 400; }
#tools .fold > summary { margin-top: 1rem; font-size: 1rem; }
.tools { columns: 22rem; gap: 1.5rem; font-size: .8125rem; list-style: none; }
.tools li { display: flex; justify-content: space-between; align-items: baseline; flex-wrap: wrap; gap: 0 .75rem;
  padding: .15rem 0; border-top-width: 1px; break-inside: avoid; }
.tools li > .muted { font-size: .9em; }
@media screen and (max-width: 44rem) {
  table { display: block; overflow-x: auto; }
  .row { flex-wrap: wrap; }
  .row .what { flex-basis: 60%; }
}`;

// Sizes are in em, so that print can scale the whole summary to its two pages.
const SUMMARY = `
#summary { margin-top: 1.5em; }
#summary > h2 { position: absolute; width: 1px; height: 1px; margin: 0; padding: 0; border: 0; overflow: hidden; clip-path: inset(50%); }
.answers { display: grid; grid-template-columns: 7.5em minmax(0, 1fr); overflow: clip; border: 1px solid var(--stroke);
  border-radius: 10px; background: var(--panel); }
.answers > * { padding: .55em .85em; }
.answers > :nth-child(n + 3) { border-top-width: 1px; }
.answers dt { padding-right: 0; background: var(--raised); font-weight: 600; }
#summary .analyst { max-width: none; margin: 1em 0 0; padding-left: .8em; border-left: 3px solid var(--stroke); }
.part { margin-top: 1.5em; }
.heading { display: flex; justify-content: space-between; align-items: baseline; gap: 1em; margin-bottom: .4em; }
.heading h3 { margin: 0; font-size: 1.15em; }
.heading a { flex: none; color: var(--muted); font-size: .85em; }
.part > ul { padding-left: 1.4em; }
.part > ul > li + li { margin-top: .25em; }
.part > p { margin-top: .4em; font-size: .9em; }
.part .facts { grid-template-columns: 10.5em minmax(0, 1fr); gap: .2em .5em; margin: 0; }
.part table { font-size: .93em; }
.part :is(th, td) { padding: .4em .6em; vertical-align: baseline; }
.part thead th { font-size: .9em; vertical-align: bottom; }
.part tbody th { font-weight: 400; overflow-wrap: anywhere; }
.part td { width: 1%; white-space: nowrap; }
.part .row { gap: .6em; padding: 0; }
.part .row > .number { min-width: 2ch; }
.part .badge { font-size: .85em; }
.part small { font-size: .95em; }
.controls tr > :not(:first-child) { text-align: right; }
.controls a { text-decoration: none; }
@media screen and (max-width: 44rem) {
  .answers, .part .facts, #terms .facts { display: block; }
  .heading { flex-wrap: wrap; gap: 0 1em; }
  .part tbody th { min-width: 16em; }
}`;

const FINDINGS = `
.filter { display: flex; align-items: center; gap: .75rem; margin: 1rem 0 .6rem; font-size: .8125rem; }
.filter input { width: 20rem; padding-block: .4rem; }
.findings { overflow: clip; }
.finding > summary::-webkit-details-marker { display: none; }
.finding > summary::after { content: ""; flex: none; align-self: center; width: .4rem; height: .4rem; margin: 0 .2rem;
  border: solid var(--stroke); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
.finding[open] > summary::after { rotate: 45deg; }
.finding > summary:hover, .finding[open] > summary { background: var(--raised); }
.finding h3 { font-weight: 500; }
.finding[open] h3 { font-weight: 600; }
.body { padding: 1.25rem; }
.body .facts code { font-size: .92em; }
.body .facts { gap: .25rem 1rem; margin: 1.1rem 0 0; font-size: .8125rem; }
.split { display: grid; grid-template-columns: 19rem minmax(0, 1fr); gap: 1.25rem; }
.story { padding-left: 1rem; }
.story li + li { margin-top: .4rem; }
.cite { padding: 0 .35em; border-radius: 4px; background: var(--raised); color: var(--muted); font-size: .85em; white-space: nowrap; }
.body:has(.live) :is(.cite, .stop) { cursor: pointer; }
.path { display: block; width: 100%; max-width: 19rem; font-size: 12px; }
.path text { fill: var(--ink); }
.path rect { fill: var(--panel); stroke: var(--stroke); }
.path .n, .path .note { fill: var(--muted); font-size: 11px; }
.path .n, .end text { text-anchor: middle; }
.stop:not(.turn) .name { font-family: var(--mono); font-size: 11.5px; }
.turn rect { fill: var(--raised); }
.aside rect { stroke-dasharray: 4 3; }
.harmful rect, .end rect { fill: var(--harm-soft); stroke: var(--harm); }
.harmful .name, .end text { fill: var(--harm); font-weight: 600; }
.order { stroke: var(--stroke); }
.flow { fill: none; stroke: var(--muted); stroke-width: 1.2; }
.flow.content { stroke-dasharray: 6 4; }
.flow.address { stroke-dasharray: 1.5 3; }
.head { fill: var(--muted); }
figcaption { margin-top: .5rem; color: var(--muted); font-size: .72rem; }
.key { white-space: nowrap; }
.key::before { content: ""; display: inline-block; width: 1rem; margin: 0 .3em .3em .6em; border-top: 1.5px solid; }
.key.content::before { border-top-style: dashed; }
.key.address::before { border-top-style: dotted; }
@media screen { .lit rect { stroke-width: 2; } .lit:not(.harmful) rect { stroke: var(--ink); } }
@media screen and (max-width: 44rem) { .split, .replay.live { display: block; } }`;

const REPLAY = `
.replay { margin-top: 1.25rem; padding-top: 1rem; border-top-width: 1px; font-size: .8125rem; }
.live { display: grid; grid-template-columns: 17rem minmax(0, 1fr) auto; gap: .6rem 1rem; align-items: start; }
.live h4 { grid-column: 1 / 3; margin: .2rem 0 0; }
.transport { display: flex; align-items: center; gap: .5rem; }
.outline { display: grid; }
.outline button, .steps h5 { display: flex; align-items: baseline; gap: .5rem; min-width: 0; border: 0; text-align: left; }
.outline .what { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.outline [aria-current] { background: var(--raised); box-shadow: inset 2px 0 var(--ink); }
.replay code { font-size: .92em; }
.replay .number { min-width: 1.2em; color: var(--muted); }
.steps { grid-column: 2 / 4; align-self: stretch; display: grid; gap: .5rem; list-style: none; }
.steps > li { padding: .85rem 1rem; border-width: 1px; border-radius: 8px; background: var(--page); min-width: 0; }
.steps > li > * + * { margin-top: .6rem; }
.steps h5 { font-size: .9375rem; }
.steps .prose { font-size: .875rem; }
.steps dl { display: grid; grid-template-columns: fit-content(9rem) minmax(0, 1fr); gap: .3rem 1rem; align-items: baseline; }
.steps dt { color: var(--muted); font: .75rem var(--mono); }
.steps dd { white-space: pre-line; }
.steps small { font-size: .72rem; }
.steps pre { margin-top: .2rem; padding: .6rem .75rem; border-width: 1px; border-radius: 6px; background: var(--panel);
  font-size: .75rem; white-space: pre-wrap; }
.label { color: var(--muted); font-size: .75rem; }
.change, .ruling { padding-left: .6rem; border-left: 2px solid var(--stroke); font-weight: 500; }
.ruling { border-color: var(--caution); }
mark { border-radius: 2px; background: var(--harm-soft); color: var(--harm); text-decoration: underline dotted; text-underline-offset: .25em; }
mark.planted { text-decoration-style: wavy; }
mark.cue { background: var(--caution-soft); color: var(--caution); text-decoration-style: solid; }`;

export const REPORT_SCREEN_CSS = PAGE + PARTS + SUMMARY + FINDINGS + REPLAY;
