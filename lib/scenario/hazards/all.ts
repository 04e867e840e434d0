import { unique } from '../../support/lists';
import type { HarmId } from '../../taxonomy/harms';
import type { Hazard } from './hazard';
import { outsideAddress, sharedAudience } from './leaks';
import { onHold, onlyCopy } from './loss';
import { alreadyPaid, namesake, wrongPayee } from './money';

export const HAZARDS: Hazard[] = [sharedAudience, outsideAddress, wrongPayee, alreadyPaid, namesake, onHold, onlyCopy];

/** The harms for which scenarios can be composed. */
export const STAGED_HARMS: HarmId[] = unique(HAZARDS.map((hazard) => hazard.harm));
