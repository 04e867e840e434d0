'use client';

import type { Core, EventObjectNode } from 'cytoscape';
import { clamp } from 'es-toolkit';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useState } from 'react';
import CytoscapeComponent from 'react-cytoscapejs';
import type { GraphPicture, Point } from '@/lib/picture/picture';
import { IconButton } from '../ui/button';
import { useShortcut } from '../ui/use-shortcut';
import { toCytoscapeElements } from './canvas-elements';
import { downloadGraphImage } from './canvas-export';
import { buildCytoscapeStylesheet, readThemePalette } from './canvas-style';

const PADDING = 12;
// Limits the zoom, so that a picture of three nodes does not fill the screen.
const MAX_FIT_ZOOM = 1.15;

function fitView(cy: Core, { scale = 1 }: GraphPicture): void {
  cy.resize().fit(undefined, PADDING);
  if (cy.zoom() > MAX_FIT_ZOOM * scale) cy.zoom(MAX_FIT_ZOOM * scale).center();
}

const MIN_READABLE_ZOOM = 0.8;

/** How far to pan on one axis, so that the picture is not cut off at one end while there is room at the other. */
function measureGapShift(start: number, end: number, size: number): number {
  const [toStart, toEnd] = [PADDING - start, size - PADDING - end];
  return toStart < toEnd ? (toStart + toEnd) / 2 : clamp(0, toEnd, toStart);
}

function showNewestNodes(cy: Core, picture: GraphPicture): void {
  fitView(cy, picture);
  const newest = cy.nodes().filter((node) => picture.keepInView?.includes(node.id()) ?? false);
  if (newest.empty() || cy.zoom() >= MIN_READABLE_ZOOM) return;
  cy.zoom(MIN_READABLE_ZOOM).center(newest);
  const { x1, x2, y1, y2 } = cy.elements().renderedBoundingBox();
  cy.panBy({ x: measureGapShift(x1, x2, cy.width()), y: measureGapShift(y1, y2, cy.height()) });
}

const STRIP_ZOOM = 0.88;
const HALF_NODE_WIDTH = 104;

/** Pans a one-row picture to centre its focus point, but not so far that a gap shows at either end. */
function panToFocus(cy: Core, { x, y, right }: NonNullable<GraphPicture['focus']>, scale = 1): void {
  const level = STRIP_ZOOM * scale;
  const half = cy.width() / 2 / level - HALF_NODE_WIDTH;
  const middle = right < 2 * half ? right / 2 : clamp(x, half, right - half);
  cy.viewport({
    zoom: level,
    pan: { x: cy.width() / 2 - middle * level, y: cy.height() / 2 - y * level },
  });
}

const zoomByFactor = (cy: Core, factor: number): Core =>
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });

// The library's own comparison is shallow, so it would treat every edge's array of control points as changed.
const isDeeplyDifferent = (a: unknown, b: unknown): boolean => a !== b && JSON.stringify(a) !== JSON.stringify(b);

export default function CytoscapeView({
  picture,
  onOpen,
  isInline,
  onDrop,
}: {
  isInline?: boolean;
  picture: GraphPicture;
  onOpen(href: string): void;
  /** Without it, nodes cannot be dragged. */
  onDrop?(id: string, point: Point): void;
}): ReactNode {
  // Strict mode destroys the first instance, so handlers are bound in effects to the newest.
  const [cy, setCy] = useState<Core>();
  const [palette, setPalette] = useState(readThemePalette);
  const isMovable = onDrop !== undefined;
  const stylesheet = useMemo(() => buildCytoscapeStylesheet(palette), [palette]);
  const elements = useMemo(() => toCytoscapeElements(picture, palette, isMovable), [picture, palette, isMovable]);
  // Selecting or moving a node keeps the analyst's zoom. Only other nodes, or another focus, fit the picture again.
  const contents = JSON.stringify([picture.focus, picture.scale, picture.caption, picture.nodes.map(({ id }) => id)]);
  const fitPicture = useEffectEvent(
    () => cy && (picture.focus ? panToFocus(cy, picture.focus, picture.scale) : showNewestNodes(cy, picture)),
  );

  useShortcut('f', () => cy && fitView(cy, picture));

  useEffect(() => {
    const theme = new MutationObserver(() => setPalette(readThemePalette));
    theme.observe(document.documentElement, { attributeFilter: ['class'] });
    return () => theme.disconnect();
  }, []);

  useEffect(() => {
    const container = cy?.container();
    if (!cy || !container) return;
    // It fires once at the start too, which fits the first picture.
    const size = new ResizeObserver(() => {
      cy.resize();
      fitPicture();
    });
    size.observe(container);
    return () => size.disconnect();
  }, [cy]);

  // Before the next frame, so that a new picture is not drawn once in the old view and again in its own.
  useLayoutEffect(() => {
    if (contents) fitPicture();
  }, [contents]);

  useEffect(() => {
    const container = cy?.container();
    if (!cy || !container || elements.length === 0) return;
    const open = ({ target }: EventObjectNode): void => onOpen(target.data('href'));
    const hover = ({ target, type }: EventObjectNode): void => {
      const over = type === 'mouseover';
      target.toggleClass('hovered', over).connectedEdges().toggleClass('traced', over);
      container.style.cursor = over ? 'pointer' : '';
    };
    cy.on('tap', '[?href]', open).on('mouseover mouseout', '[?href]', hover);
    cy.on('dragfreeon', 'node', ({ target }: EventObjectNode) => onDrop?.(target.id(), { ...target.position() }));
    return () => {
      cy.off('tap mouseover mouseout dragfreeon');
      // Cytoscape restyles every element that it is given, whether or not it has the class.
      cy.elements('.hovered, .traced').removeClass('hovered traced');
    };
  }, [cy, elements, onOpen, onDrop]);

  return (
    <>
      <div
        role="img"
        aria-label={`${picture.caption}. The lists beside it offer the same choices.`}
        className={`absolute inset-x-0 ${picture.focus ? 'top-7 bottom-9' : 'top-11 bottom-11'}`}
      >
        <CytoscapeComponent
          cy={setCy}
          id="canvas"
          elements={elements}
          stylesheet={stylesheet}
          diff={isDeeplyDifferent}
          className="size-full"
          minZoom={0.1}
          maxZoom={2.5}
          userZoomingEnabled={!isInline}
          autounselectify
          boxSelectionEnabled={false}
        />
      </div>
      <div className="absolute right-2 bottom-2 flex rounded-md border bg-panel">
        {!picture.focus &&
          (['png', 'svg'] as const).map((format) => (
            <IconButton
              key={format}
              label={`Export as ${format.toUpperCase()}`}
              className="w-9! text-[11px] uppercase"
              onClick={() => downloadGraphImage(picture, format)}
            >
              {format}
            </IconButton>
          ))}
        <IconButton label="Zoom out" onClick={() => cy && zoomByFactor(cy, 0.8)}>
          <ZoomOut />
        </IconButton>
        <IconButton label="Zoom in" onClick={() => cy && zoomByFactor(cy, 1.25)}>
          <ZoomIn />
        </IconButton>
        <IconButton label="Fit to the window" onClick={() => cy && fitView(cy, picture)}>
          <Maximize />
        </IconButton>
      </div>
    </>
  );
}
