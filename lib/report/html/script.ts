/**
 * The report's only script. It is text, because a bundler would rewrite a function's source. It is the same for every
 * report and holds no data: it only shows and hides what the page has already.
 */
export const REPORT_BROWSER_SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const root = document.documentElement;

function button(content, act) {
  const made = Object.assign(document.createElement('button'), { type: 'button', onclick: act });
  made.append(...content);
  return made;
}
function box(className, ...content) {
  const made = Object.assign(document.createElement('div'), { className });
  made.append(...content);
  return made;
}

function startReplay(finding) {
  const replay = finding.querySelector('.replay:not(.live)');
  if (!replay) return;
  const steps = all('.steps > li', replay);
  const entries = steps.map((step, at) => button(step.firstChild.cloneNode(true).childNodes, () => show(at)));
  const back = button(['← Previous'], () => show(current - 1));
  const on = button(['Next →'], () => show(current + 1));
  const place = Object.assign(box('muted'), { role: 'status' });
  let current = 0;

  function show(wanted) {
    current = Math.max(0, Math.min(wanted, steps.length - 1));
    const { step } = steps[current].dataset;
    steps.forEach((each, at) => { each.hidden = at !== current; entries[at].ariaCurrent = at === current ? 'step' : null; });
    for (const stop of all('.stop', finding)) stop.classList.toggle('lit', stop.dataset.step === step);
    back.ariaDisabled = current === 0;
    on.ariaDisabled = current === steps.length - 1;
    place.textContent = 'Step ' + step;
    if (entries.includes(document.activeElement)) entries[current].focus();
  }

  replay.classList.add('live');
  replay.firstChild.after(box('transport', place, back, on), box('outline', ...entries));
  finding.addEventListener('keydown', (event) => {
    const by = { ArrowRight: 1, j: 1, ArrowLeft: -1, k: -1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(current + by);
  });
  finding.addEventListener('click', ({ target }) => {
    const at = steps.findIndex(({ dataset }) => dataset.step === target.closest('.stop, .cite')?.dataset.step);
    if (at < 0) return;
    show(at);
    replay.scrollIntoView({ block: 'nearest' });
  });
  show(0);
}

const findings = all('.finding');
for (const finding of findings) {
  if (finding.open) startReplay(finding);
  finding.addEventListener('toggle', () => startReplay(finding));
}

const search = document.querySelector('.filter input');
function filter() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const finding of findings) {
    const text = all('summary > *', finding).map((part) => part.textContent).concat(finding.dataset.words, '').join(' ').toLowerCase();
    finding.hidden = !words.every((word) => text.includes(/^h\\d+$/.test(word) ? ' ' + word + ' ' : word));
  }
  search.nextSibling.textContent = words.length ? findings.filter(({ hidden }) => !hidden).length + ' of ' + findings.length : '';
}
search?.addEventListener('input', filter);

function reveal(hash) {
  const finding = findings.find(({ id }) => '#' + id === hash);
  if (!finding) return;
  if (finding.hidden) { search.value = ''; filter(); }
  finding.open = true;
}
addEventListener('click', ({ target }) => reveal(target.closest('a')?.hash));
addEventListener('hashchange', () => reveal(location.hash));
reveal(location.hash);

let folded = [];
addEventListener('beforeprint', () => { folded = all('details:not([open])'); for (const each of folded) each.open = true; });
addEventListener('afterprint', () => { for (const each of folded) each.open = false; });

document.getElementById('print').onclick = () => print();
document.getElementById('theme').onclick = () => {
  const isDark = root.className ? root.className === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.className = isDark ? 'light' : 'dark';
};
for (const control of all('.actions, .filter')) control.hidden = false;
`;
