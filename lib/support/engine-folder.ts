import { assertDefined } from './errors';

/**
 * The folder of the built engines. The command line, the web app and the tests are each bundled in their own way, so
 * whatever starts them names it.
 */
export const getEngineFolder = (): string => assertDefined(process.env.HARMFLOW_ENGINES, 'HARMFLOW_ENGINES');
