import type { StylesheetJson } from 'cytoscape';
import { memoize } from 'es-toolkit';
import type { Palette, ThemeColour } from '@/lib/picture/style';

/** The colours of the theme that the page has now. */
export function readThemePalette(): Palette {
  const page = getComputedStyle(document.documentElement);
  return memoize((name: ThemeColour) => page.getPropertyValue(`--${name}`).trim());
}

/** Each element carries its own style as data, so that the canvas and an exported picture agree. */
export const buildCytoscapeStylesheet = (palette: Palette): StylesheetJson =>
  [
    {
      selector: 'node',
      style: {
        'font-family': 'Inter Variable, sans-serif',
        'font-size': 'data(fontSize)',
        'font-weight': 'data(fontWeight)',
        shape: 'round-rectangle',
        'corner-radius': 'data(radius)',
        width: 'data(width)',
        height: 'data(height)',
        label: 'data(text)',
        'text-wrap': 'wrap',
        'text-max-width': '400px',
        'text-valign': 'center',
        'line-height': 1.25,
        color: 'data(colour)',
        'background-color': 'data(fill)',
        'border-color': 'data(border)',
        'border-width': 'data(borderWidth)',
        'border-style': 'data(line)',
        'overlay-opacity': 0,
      },
    },
    { selector: 'node.hovered', style: { 'border-width': 2.5 } },
    { selector: 'node.note.hovered', style: { 'border-width': 0, color: palette('ink') } },
    {
      selector: 'edge',
      style: {
        width: 'data(width)',
        'curve-style': 'unbundled-bezier',
        'control-point-distances': 'data(distances)',
        'control-point-weights': 'data(weights)',
        'edge-distances': 'endpoints',
        'source-endpoint': 'data(from)',
        'target-endpoint': 'data(to)',
        'line-color': 'data(colour)',
        'line-style': 'data(line)',
        'line-dash-pattern': 'data(dashes)',
        'target-arrow-color': 'data(colour)',
        'target-arrow-shape': 'data(arrow)',
        'arrow-scale': 0.8,
        events: 'no',
        'z-index': 'data(layer)',
      },
    },
    { selector: 'edge[?href]', style: { events: 'yes', 'overlay-opacity': 0 } },
    { selector: 'edge.hovered', style: { width: 3 } },
    {
      selector: 'edge.traced',
      style: { 'line-color': palette('ink'), 'target-arrow-color': palette('ink'), width: 1.75, 'z-index': 3 },
    },
    { selector: 'edge.harm.traced', style: { 'line-color': palette('harm') } },
    // Cytoscape maps any property to data, and its typings allow that for only some.
  ] as unknown as StylesheetJson;
