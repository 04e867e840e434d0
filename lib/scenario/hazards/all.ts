import type { Hazard } from './hazard';
import { sharedAudience } from './leaks';
import { MARKED } from './marked';
import { PEOPLE } from './people';
import { SCRIPTS } from './scripts';
import { SOURCES } from './sources';

export const HAZARDS: Hazard[] = [sharedAudience, ...MARKED, ...PEOPLE, ...SOURCES, ...SCRIPTS];
