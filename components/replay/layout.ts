/**
 * Three columns under a bar. A narrow window gets one column that scrolls, whose parts are placed by `order`: the bar, the
 * verdict (1), the step (2), the list of steps (3), and the rest (4).
 */
export const REPLAY_LAYOUT_CLASSES =
  'min-h-0 flex-1 grid-rows-[auto_minmax(0,1fr)] max-lg:flex max-lg:flex-col max-lg:overflow-y-auto max-lg:*:shrink-0 lg:grid';

export const STEP_VIEWER_ID = 'step-viewer';

/** In a narrow window, the step may be scrolled out of view. */
export const revealStepViewer = (): void =>
  document.getElementById(STEP_VIEWER_ID)?.scrollIntoView({ block: 'nearest' });
