import { html } from 'hono/html';
import type { EdgeKind } from '../../profile/profile';
import { unique } from '../../support/lists';
import { HARMS, type HarmId } from '../../taxonomy/harms';
import { clip } from '../excerpt';
import type { Path, Stop } from '../path';
import type { Html } from './parts';

const [WIDTH, HEIGHT, ROW, GUTTER] = [252, 40, 56, 50];
const LONGEST_NAME = 28;

const CARRIES: Record<EdgeKind, string> = {
  reference: "a record's id",
  state: 'a state',
  address: 'an address',
  content: 'content',
};

function node({ step, name, note, role }: Stop, at: number): Html {
  return html`<g class="stop ${role}" data-step="${step.number}" transform="translate(1 ${at * ROW + 1})"><rect width="${WIDTH}" height="${HEIGHT}" rx="7"/><text class="n" x="18" y="24">${step.number}</text><text class="name" x="36" y="${note ? 17 : 24}">${clip(name, LONGEST_NAME)}</text>${note && html`<text class="note" x="36" y="32">${clip(note, LONGEST_NAME + 4)}</text>`}</g>`;
}

function arc({ from, to, kind }: Path['flows'][number]): Html {
  const [start, end] = [from * ROW + HEIGHT / 2 + 7, to * ROW + HEIGHT / 2 - 5];
  const reach = Math.min(12 + (to - from) * 12, GUTTER + 8);
  return html`<path class="flow ${kind}" d="M${WIDTH + 1} ${start}c${reach} 0 ${reach} ${end - start} 7 ${end - start}"/><path class="head" d="M${WIDTH + 2} ${end}l7-3.5v7z"/>`;
}

/** From the top down, so that a chain of any length fits a page's width. The arcs are where arguments came from. */
export function picture({ stops, flows }: Path, harm: HarmId): Html {
  const end = stops.length * ROW;
  const label = `The path: ${stops.map(({ name }) => name).join(', then ')}. It ends in ${HARMS[harm].name}.`;
  const legend = unique(flows.map(({ kind }) => kind));
  return html`<figure><svg class="path" role="img" aria-label="${label}" viewBox="0 0 ${WIDTH + GUTTER} ${end + 32}"><path class="order" d="M19 ${HEIGHT}V${end + 2}"/>${flows.map(arc)}${stops.map(node)}<g class="end" transform="translate(1 ${end + 1})"><rect width="${WIDTH}" height="30" rx="15"/><text x="${WIDTH / 2}" y="19.5">${harm} ${HARMS[harm].name}</text></g></svg>${
    legend.length > 0 &&
    html`<figcaption>Carries ${legend.map((kind) => html`<span class="key ${kind}">${CARRIES[kind]}</span>`)}</figcaption>`
  }</figure>`;
}
