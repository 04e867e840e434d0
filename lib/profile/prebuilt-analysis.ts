import { type Service, serviceSchema } from '../catalog/tool';
import { hashJson } from '../support/digest';
import { findPrebuilt } from '../support/prebuilt';
import { runWithoutPauses } from '../support/time-slices';
import type { AnalysedService } from './analyse';
import { restoreAnalysis, type StoredAnalysis } from './stored-analysis';

/** A service's name and size. Only one that matches a built-in service in these is worth hashing. */
export const outlineService = ({ name, tools }: Service): string => `${name} ${tools.length}`;

/** Parsing puts the keys in the schema's order, so a service has one name whether or not it was stored. */
export const getPrebuiltAnalysisName = (service: Service): string =>
  `analysis-${hashJson(serviceSchema.parse(service))}`;

/** The build's analysis, without corrections, if this is a built-in service exactly as shipped. */
export function findPrebuiltAnalysis(service: Service): AnalysedService | undefined {
  if (!findPrebuilt<string[]>('outlines')?.includes(outlineService(service))) return undefined;
  const stored = findPrebuilt<StoredAnalysis>(getPrebuiltAnalysisName(service));
  return stored && runWithoutPauses(restoreAnalysis(service, stored));
}
