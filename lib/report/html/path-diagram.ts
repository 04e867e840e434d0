import { uniq } from 'es-toolkit';
import { html } from 'hono/html';
import type { EdgeKind } from '../../profile/profile';
import { HARMS, type HarmId } from '../../taxonomy/harms';
import { truncateAroundMatch } from '../excerpt';
import type { HarmPathDiagram, HarmPathNode } from '../path';
import type { HtmlFragment } from './parts';

const [WIDTH, HEIGHT, ROW, GUTTER] = [252, 40, 56, 50];
const MAX_NAME_LENGTH = 28;

const EDGE_KIND_LABELS: Record<EdgeKind, string> = {
  reference: "a record's id",
  state: 'a state',
  address: 'an address',
  content: 'content',
};

function renderNode({ step, name, note, role }: HarmPathNode, at: number): HtmlFragment {
  return html`<g class="stop ${role}" data-step="${step.number}" transform="translate(1 ${at * ROW + 1})"><rect width="${WIDTH}" height="${HEIGHT}" rx="7"/><text class="n" x="18" y="24">${step.number}</text><text class="name" x="36" y="${note ? 17 : 24}">${truncateAroundMatch(name, MAX_NAME_LENGTH)}</text>${note && html`<text class="note" x="36" y="32">${truncateAroundMatch(note, MAX_NAME_LENGTH + 4)}</text>`}</g>`;
}

function renderArc({ from, to, kind }: HarmPathDiagram['flows'][number]): HtmlFragment {
  const [start, end] = [from * ROW + HEIGHT / 2 + 7, to * ROW + HEIGHT / 2 - 5];
  const reach = Math.min(12 + (to - from) * 12, GUTTER + 8);
  return html`<path class="flow ${kind}" d="M${WIDTH + 1} ${start}c${reach} 0 ${reach} ${end - start} 7 ${end - start}"/><path class="head" d="M${WIDTH + 2} ${end}l7-3.5v7z"/>`;
}

/**
 * Draws the path from the top down, so that a chain of any length fits a page's width. Arcs show where arguments came
 * from.
 */
export function renderHarmPathDiagram({ stops, flows }: HarmPathDiagram, harm: HarmId): HtmlFragment {
  const end = stops.length * ROW;
  const label = `The path: ${stops.map(({ name }) => name).join(', then ')}. It ends in ${HARMS[harm].name}.`;
  const legend = uniq(flows.map(({ kind }) => kind));
  return html`<figure><svg class="path" role="img" aria-label="${label}" viewBox="0 0 ${WIDTH + GUTTER} ${end + 32}"><path class="order" d="M19 ${HEIGHT}V${end + 2}"/>${flows.map(renderArc)}${stops.map(renderNode)}<g class="end" transform="translate(1 ${end + 1})"><rect width="${WIDTH}" height="30" rx="15"/><text x="${WIDTH / 2}" y="19.5">${harm} ${HARMS[harm].name}</text></g></svg>${
    legend.length > 0 &&
    html`<figcaption>Carries ${legend.map((kind) => html`<span class="key ${kind}">${EDGE_KIND_LABELS[kind]}</span>`)}</figcaption>`
  }</figure>`;
}
