import type { Core, EdgeSingular, NodeSingular } from 'cytoscape';

const MARGIN = 24;
const LINE_HEIGHT = 16;

/** The SVG is built from DOM elements, so that a tool's name is never parsed as markup. */
function createSvgElement(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

function renderSvgEdge(edge: EdgeSingular): SVGElement {
  const [start, end] = [edge.sourceEndpoint(), edge.targetEndpoint()];
  const [a = start, b = end] = edge.controlPoints() ?? [];
  return createSvgElement('path', {
    // As Cytoscape draws it: two quadratic curves that meet halfway between the control points.
    d: `M${start.x} ${start.y}Q${a.x} ${a.y} ${(a.x + b.x) / 2} ${(a.y + b.y) / 2}Q${b.x} ${b.y} ${end.x} ${end.y}`,
    fill: 'none',
    stroke: edge.style('line-color'),
    'stroke-width': edge.numericStyle('width'),
    ...(edge.style('line-style') === 'dashed' && { 'stroke-dasharray': edge.style('line-dash-pattern') }),
    ...(edge.style('target-arrow-shape') !== 'none' && { 'marker-end': 'url(#arrow)' }),
  });
}

function renderSvgNode(node: NodeSingular): SVGElement {
  const [{ x, y }, width, height] = [node.position(), node.width(), node.height()];
  // A harm's name is wrapped by the canvas, and SVG has no wrapping.
  const longest = Math.floor((width - 12) / 6.6);
  const lines = String(node.data('label'))
    .split('\n')
    .flatMap((line) =>
      node.hasClass('harm') ? (line.match(new RegExp(`\\S.{0,${longest}}(?=\\s|$)`, 'g')) ?? line) : line,
    );
  const box = createSvgElement('rect', {
    ...{ x: x - width / 2, y: y - height / 2, width, height },
    rx: Number.parseFloat(node.style('corner-radius')) || 8,
    fill: node.style('background-color'),
    stroke: node.style('border-color'),
    'stroke-width': node.numericStyle('border-width'),
  });
  const text = lines.map((line, at) =>
    createSvgElement(
      'text',
      { x, y: y + (at - (lines.length - 1) / 2) * LINE_HEIGHT + 4, fill: node.style('color') },
      line.replace(/\p{Cc}/gu, ' '),
    ),
  );
  return createSvgElement('g', {}, box, ...text);
}

function renderSvgFile(cy: Core, background: string): Blob {
  const { x1, y1, w, h } = cy.elements().boundingBox();
  const frame = { x: x1 - MARGIN, y: y1 - MARGIN, width: w + 2 * MARGIN, height: h + 2 * MARGIN };
  const arrow = {
    id: 'arrow',
    viewBox: '0 0 8 8',
    refX: 8,
    refY: 4,
    markerWidth: 8,
    markerHeight: 8,
    markerUnits: 'userSpaceOnUse',
    orient: 'auto',
  };
  const svg = createSvgElement(
    'svg',
    {
      viewBox: Object.values(frame).join(' '),
      width: frame.width,
      height: frame.height,
      'font-family': 'Inter, system-ui, sans-serif',
      'font-size': 13,
      'text-anchor': 'middle',
    },
    createSvgElement('marker', arrow, createSvgElement('path', { d: 'M0 0 8 4 0 8z', fill: 'context-stroke' })),
    createSvgElement('rect', { ...frame, fill: background }),
    ...cy
      .edges()
      .sort((a, b) => a.numericStyle('z-index') - b.numericStyle('z-index'))
      .map(renderSvgEdge),
    ...cy.nodes().map(renderSvgNode),
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

/** Downloads the whole picture, in the current theme. */
export function downloadGraphImage(cy: Core, format: 'png' | 'svg'): void {
  const background = getComputedStyle(document.body).backgroundColor;
  const blob =
    format === 'png' ? cy.png({ output: 'blob', full: true, scale: 2, bg: background }) : renderSvgFile(cy, background);
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(blob),
    download: `graph.${format}`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
