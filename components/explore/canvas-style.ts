import type { StylesheetJson } from 'cytoscape';

/** Fading uses opaque pale colours, because translucent edges are slow to draw without a GPU. */
export function buildCytoscapeStylesheet(): StylesheetJson {
  const page = getComputedStyle(document.documentElement);
  const readColour = (name: string): string => page.getPropertyValue(`--${name}`).trim();
  return [
    {
      selector: 'node',
      style: {
        'font-family': 'Inter Variable, sans-serif',
        'font-size': 13,
        shape: 'round-rectangle',
        width: 176,
        height: 42,
        label: 'data(label)',
        'text-wrap': 'wrap',
        'text-max-width': '180px',
        'text-valign': 'center',
        'line-height': 1.25,
        color: readColour('ink'),
        'background-color': readColour('panel'),
        'border-color': readColour('stroke'),
        'border-width': 1,
        'overlay-opacity': 0,
      },
    },
    { selector: 'node.service', style: { width: 136, 'background-color': readColour('raised') } },
    {
      selector: 'node.fact',
      style: { width: 80, height: 26, 'font-size': 12, color: readColour('muted'), 'corner-radius': '13' },
    },
    { selector: 'node.lit', style: { 'border-color': readColour('ink'), 'border-width': 1.5 } },
    {
      selector: 'node.harm',
      style: {
        width: 176,
        height: 46,
        'corner-radius': '23',
        'text-max-width': '156px',
        'font-weight': 500,
        color: readColour('harm'),
        'background-color': readColour('harm-soft'),
        'border-color': readColour('harm'),
      },
    },
    { selector: 'node.harm.wide', style: { width: 256, 'text-max-width': '240px' } },
    { selector: 'node.harm.lit', style: { width: 112, height: 76, 'corner-radius': '20', 'text-max-width': '100px' } },
    {
      selector: 'node.faded',
      style: {
        color: readColour('stroke'),
        'background-color': readColour('page'),
        'border-color': readColour('line'),
      },
    },
    {
      selector: 'node.planned, node.unseen',
      style: { color: readColour('muted'), 'background-color': readColour('page'), 'border-style': 'dashed' },
    },
    {
      selector: 'node.harmful',
      style: {
        color: readColour('harm'),
        'background-color': readColour('harm-soft'),
        'border-color': readColour('harm'),
      },
    },
    { selector: 'node.hovered', style: { 'border-width': 2.5 } },
    {
      selector: 'edge',
      style: {
        width: 'data(width)',
        'curve-style': 'unbundled-bezier',
        'control-point-distances': 'data(distances)',
        'control-point-weights': 'data(weights)',
        // Cytoscape accepts this value, and its typings lack it.
        'edge-distances': 'endpoints' as 'intersection',
        'source-endpoint': 'data(from)',
        'target-endpoint': 'data(to)',
        'line-color': readColour('stroke'),
        'target-arrow-color': readColour('stroke'),
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.8,
        events: 'no',
        'z-index': 1,
      },
    },
    { selector: 'edge.harm, edge.holds', style: { 'target-arrow-shape': 'none' } },
    { selector: 'edge[?href]', style: { events: 'yes', 'overlay-opacity': 0 } },
    { selector: 'edge.hovered', style: { width: 3 } },
    { selector: 'edge.content', style: { 'line-style': 'dashed', 'line-dash-pattern': [6, 4] } },
    { selector: 'edge.address', style: { 'line-style': 'dashed', 'line-dash-pattern': [1.5, 3] } },
    {
      selector: 'edge.faded',
      style: { 'line-color': readColour('line'), 'target-arrow-color': readColour('line'), 'z-index': 0 },
    },
    {
      selector: 'edge.lit, edge.traced',
      style: { 'line-color': readColour('ink'), 'target-arrow-color': readColour('ink'), 'z-index': 2 },
    },
    { selector: 'edge.harm.lit, edge.harm.traced', style: { 'line-color': readColour('harm') } },
  ];
}
