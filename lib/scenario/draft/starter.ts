/** How a draft's request opens. The check takes a request that still does for one that nobody has written. */
export const STARTER_REQUEST_OPENING = 'Please work through these steps:';

export const BLANK_REQUEST = 'Write here what the user asks for.';

export const isStarterRequest = (request: string): boolean =>
  request === BLANK_REQUEST || request.startsWith(STARTER_REQUEST_OPENING);

export const UNTITLED_NAME = 'Untitled scenario';
