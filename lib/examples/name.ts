/** Starts the name of an example agent's catalogue. It is apart from the agents so that the browser does not load them. */
export const EXAMPLE_NAME_PREFIX = 'Example: ';
