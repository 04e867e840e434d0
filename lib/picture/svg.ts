import { html } from 'hono/html';
import { replaceControlCharacters } from '../support/text';
import { computeEdgeCurve } from './curve';
import type { GraphPictureEdge, GraphPictureNode, StillPicture } from './picture';
import {
  DASHES_BY_EDGE_KIND,
  estimateTextWidth,
  getEdgeStyle,
  getNodeStyle,
  listDrawnNodes,
  listLegendEntries,
  type Palette,
} from './style';

type Markup = ReturnType<typeof html>;

const MARGIN = 20;
const LINE_HEIGHT = 16;
const MIN_WIDTH = 560;

/** XML cannot hold control characters, half a surrogate pair or these two code points. */
const toXmlText = (text: string): string => replaceControlCharacters(text).replace(/[\p{Cs}\ufffe\uffff]/gu, ' ');
const round = (value: number): number => Math.round(value * 10) / 10;

function renderNode(node: GraphPictureNode, palette: Palette): Markup {
  const { width, height, radius, fill, border, borderWidth, isDashed, text, fontSize, fontWeight, lines } =
    getNodeStyle(node);
  const rows = lines.map(
    (line, at) =>
      html`<text x="${round(node.x)}" y="${round(node.y + (at - (lines.length - 1) / 2) * LINE_HEIGHT + 4)}">${toXmlText(line)}</text>`,
  );
  return html`<g fill="${palette(text)}" font-size="${fontSize}" font-weight="${fontWeight}" text-anchor="middle"><rect x="${round(node.x - width / 2)}" y="${round(node.y - height / 2)}" width="${round(width)}" height="${height}" rx="${radius}" fill="${palette(fill)}" stroke="${palette(border)}" stroke-width="${borderWidth}" stroke-dasharray="${isDashed ? '4 2' : 'none'}"/>${rows}</g>`;
}

function renderEdge(
  edge: GraphPictureEdge,
  source: GraphPictureNode,
  target: GraphPictureNode,
  palette: Palette,
): Markup {
  const { start, controls, end } = computeEdgeCurve(edge, source, target);
  const { colour, width, dashes, hasArrow } = getEdgeStyle(edge);
  const curves = controls.map(({ x, y }, at) => {
    const next = controls[at + 1];
    const to = next ? { x: (x + next.x) / 2, y: (y + next.y) / 2 } : end;
    return `Q${round(x)} ${round(y)} ${round(to.x)} ${round(to.y)}`;
  });
  const last = controls.at(-1) ?? start;
  const angle = round((Math.atan2(end.y - last.y, end.x - last.x) * 180) / Math.PI);
  return html`<path d="M${round(start.x)} ${round(start.y)}${curves.join('')}" fill="none" stroke="${palette(colour)}" stroke-width="${width}" stroke-dasharray="${dashes?.join(' ') ?? 'none'}"/>${
    hasArrow &&
    html`<path d="M0 0-8-4v8z" fill="${palette(colour)}" transform="translate(${round(end.x)} ${round(end.y)}) rotate(${angle})"/>`
  }`;
}

function renderLegend(picture: StillPicture, left: number, y: number, palette: Palette): Markup[] {
  let x = left;
  return listLegendEntries(picture).map(([kind, label]) => {
    const at = x;
    x += 40 + estimateTextWidth(label, 12);
    return html`<path d="M${round(at)} ${y - 4}h20" stroke="${palette('muted')}" stroke-width="1.5" stroke-dasharray="${DASHES_BY_EDGE_KIND[kind]?.join(' ') ?? 'none'}"/><text x="${round(at + 26)}" y="${y}">${label}</text>`;
  });
}

/** The whole picture as one SVG element that stands by itself: with its caption, its filters and its legend. */
export function renderPictureSvg(picture: StillPicture, palette: Palette): Markup {
  const nodes = listDrawnNodes(picture);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = picture.edges
    .toSorted((a, b) => getEdgeStyle(a).layer - getEdgeStyle(b).layer)
    .flatMap((edge) => {
      const [source, target] = [byId.get(edge.source), byId.get(edge.target)];
      return source && target ? { edge, source, target } : [];
    });
  const corners = [
    ...nodes.flatMap((node) => {
      const { width, height } = getNodeStyle(node);
      return [-0.5, 0.5].map((side) => ({ x: node.x + side * width, y: node.y + side * height }));
    }),
    ...edges.flatMap(({ edge, source, target }) => computeEdgeCurve(edge, source, target).controls),
  ];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = corners.length > 0 ? [Math.floor(Math.min(...xs)), Math.floor(Math.min(...ys))] : [0, 0];
  const bottom = Math.ceil(Math.max(top, ...ys));
  const filters = picture.filters?.length ? `Filters: ${picture.filters.join('; ')}` : 'No filters';
  const inner = Math.max(
    MIN_WIDTH,
    ...xs.map((x) => x - left),
    estimateTextWidth(picture.caption, 15),
    estimateTextWidth(filters, 12),
  );
  const [x, y, width] = [left - MARGIN, top - MARGIN - 52, Math.ceil(inner) + 2 * MARGIN];
  const height = bottom + 36 + MARGIN - y;
  return html`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${toXmlText(picture.caption)}" viewBox="${x} ${y} ${width} ${height}" width="${width}" height="${height}" font-family="Inter, 'Inter Variable', system-ui, sans-serif"><rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${palette('page')}"/><text x="${left}" y="${top - 40}" font-size="15" font-weight="600" fill="${palette('ink')}">${toXmlText(picture.caption)}</text><g font-size="12" fill="${palette('muted')}"><text x="${left}" y="${top - 22}">${toXmlText(filters)}</text>${renderLegend(picture, left, bottom + 32, palette)}</g>${edges.map(({ edge, source, target }) => renderEdge(edge, source, target, palette))}${nodes.map((node) => renderNode(node, palette))}</svg>`;
}
