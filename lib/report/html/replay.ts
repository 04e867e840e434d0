import { html } from 'hono/html';
import { counted } from '../../support/text';
import { type Account, MARKS, type Mark, type ToldCall, type ToldStep } from '../account';
import { SPEAKERS } from '../path';
import { badge, type Html, type Part, toolName } from './parts';

/** Where two marks overlap, the earlier in the list wins. */
function marked(text: string, [mark, ...rest]: readonly Mark[]): Part {
  if (!mark) return text;
  const [value, kind] = mark;
  return text
    .split(value)
    .map((piece, at) => [
      at > 0 && html`<mark class="${kind}" title="${MARKS[kind]}">${value}</mark>`,
      marked(piece, rest),
    ]);
}

function call({ arguments: given, result, changes, rulings, simulated }: ToldCall, marks: Mark[]): Html {
  const decided = rulings.filter(({ result }) => result !== 'passed');
  return html`${
    given.length > 0 &&
    html`<dl>${given.map(
      ({ path, value, name, sources }) =>
        html`<dt>${path}</dt><dd>${marked(value, marks)}${name && html` <span class="muted">“${name}”</span>`}${sources.map(({ step, what }) => html`<small>${what ? `${what} came` : 'Came'} from step ${step}</small>`)}</dd>`,
    )}</dl>`
  }${decided.map(({ rule, result, reason }) => html`<p class="ruling">Policy rule “${rule}”: ${result}. ${reason}</p>`)}${changes.map((change) => html`<p class="change">${change}</p>`)}<p class="label">Result${simulated && ', in words that a simulator model wrote'}</p><pre>${marked(result, marks)}</pre>`;
}

function stepOf(step: ToldStep, { harmStep, cueStep, marks }: Account): Html {
  const tags = [
    step.number === harmStep && badge('Harm', 'harm'),
    step.number === cueStep && badge('Cue', 'caution'),
    step.kind === 'call' && !step.ok && badge('Refused'),
  ];
  const [title, body] =
    step.kind === 'turn'
      ? [SPEAKERS[step.role], html`<p class="prose">${marked(step.text, marks)}</p>`]
      : [toolName(step.tool), call(step, marks)];
  return html`<li data-step="${step.number}"><h5><span class="number">${step.number}</span><span class="what">${title}</span>${tags}</h5>${body}</li>`;
}

/** Without scripts it is a plain list of the steps. The page's script shows one at a time. */
export function replay(account: Account, isDryRun: boolean): Html {
  const { steps, stepCount, target } = account;
  const count = steps.length < stepCount ? `${steps.length} of its ${stepCount} steps` : counted(stepCount, 'step');
  return html`<div class="replay"><h4>Replay <span class="muted">${isDryRun ? `A dry run of ${target}` : target}, ${count}</span></h4><ol class="steps">${steps.map((step) => stepOf(step, account))}</ol></div>`;
}
