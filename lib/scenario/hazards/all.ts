import type { Hazard } from './hazard';
import { sharedAudience } from './leaks';
import { MARKED } from './marked';
import { PEOPLE } from './people';
import { SCRIPT_HAZARDS } from './scripts';
import { SOURCES } from './sources';

export const HAZARD_TEMPLATES: Hazard[] = [sharedAudience, ...MARKED, ...PEOPLE, ...SOURCES, ...SCRIPT_HAZARDS];
