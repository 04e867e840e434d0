import type { ExampleAgent } from './agent';
import { ENGINEERING_AGENT } from './engineering';
import { EXAMPLE_NAME_PREFIX } from './name';
import { OFFICE_AGENT } from './office';
import { SUPPORT_AGENT } from './support';

export const EXAMPLE_AGENTS: ExampleAgent[] = [SUPPORT_AGENT, ENGINEERING_AGENT, OFFICE_AGENT];

export const formatExampleCatalogueName = ({ id }: ExampleAgent): string => EXAMPLE_NAME_PREFIX + id;

export const findExampleAgent = (catalogueName: string): ExampleAgent | undefined =>
  EXAMPLE_AGENTS.find((agent) => formatExampleCatalogueName(agent) === catalogueName);
