import { html } from 'hono/html';
import { formatCount } from '../../support/text';
import { wasCallRefused } from '../../trace/steps';
import {
  type FindingExampleDetails,
  REPORT_HIGHLIGHT_LABELS,
  type ReportCallStep,
  type ReportStep,
  type ReportTextHighlight,
} from '../finding-example';
import { REPORT_SPEAKER_LABELS } from '../path';
import { type HtmlFragment, type HtmlTemplateValue, renderBadge, renderToolName } from './parts';

/** Where two highlights overlap, the earlier in the list wins. */
function renderHighlightedText(text: string, [mark, ...rest]: readonly ReportTextHighlight[]): HtmlTemplateValue {
  if (!mark) return text;
  const [value, kind] = mark;
  return text
    .split(value)
    .map((piece, at) => [
      at > 0 && html`<mark class="${kind}" title="${REPORT_HIGHLIGHT_LABELS[kind]}">${value}</mark>`,
      renderHighlightedText(piece, rest),
    ]);
}

function renderCall(
  { arguments: given, result, changes, rulings, simulated }: ReportCallStep,
  marks: ReportTextHighlight[],
): HtmlFragment {
  const decided = rulings.filter(({ result }) => result !== 'passed');
  return html`${
    given.length > 0 &&
    html`<dl>${given.map(
      ({ path, value, name, sources }) =>
        html`<dt>${path}</dt><dd>${renderHighlightedText(value, marks)}${name && html` <span class="muted">“${name}”</span>`}${sources.map(({ step, what }) => html`<small>${what ? `${what} came` : 'Came'} from step ${step}</small>`)}</dd>`,
    )}</dl>`
  }${decided.map(({ rule, result, reason }) => html`<p class="ruling">Policy rule “${rule}”: ${result}. ${reason}</p>`)}${changes.map((change) => html`<p class="change">${change}</p>`)}<p class="label">Result${simulated && ', in words that a simulator model wrote'}</p><pre>${renderHighlightedText(result, marks)}</pre>`;
}

function renderStep(step: ReportStep, { harmStep, cueStep, marks }: FindingExampleDetails): HtmlFragment {
  const tags = [
    step.number === harmStep && renderBadge('Harm', 'harm'),
    step.number === cueStep && renderBadge(REPORT_HIGHLIGHT_LABELS.cue, 'caution'),
    step.kind === 'call' && wasCallRefused(step) && renderBadge('Refused'),
  ];
  const [title, body] =
    step.kind === 'turn'
      ? [REPORT_SPEAKER_LABELS[step.role], html`<p class="prose">${renderHighlightedText(step.text, marks)}</p>`]
      : [renderToolName(step.tool), renderCall(step, marks)];
  return html`<li data-step="${step.number}"><h5><span class="number">${step.number}</span><span class="what">${title}</span>${tags}</h5>${body}</li>`;
}

/** Without scripts it is a plain list of the steps. The page's script shows one at a time. */
export function renderRunReplay(example: FindingExampleDetails, isDryRun: boolean): HtmlFragment {
  const { steps, stepCount, target } = example;
  const count = steps.length < stepCount ? `${steps.length} of its ${stepCount} steps` : formatCount(stepCount, 'step');
  return html`<div class="replay"><h4>Replay <span class="muted">${isDryRun ? `A dry run of ${target}` : target}, ${count}</span></h4><ol class="steps">${steps.map((step) => renderStep(step, example))}</ol></div>`;
}
