import { isEqual } from 'es-toolkit';
import type { PatternSet } from '../pattern/format';
import { type Deployment, EMPTY_DEPLOYMENT } from './deployment';

/** Patterns are stored in the deployment. With none given, and nothing else stated, there is no deployment. */
export function withPatterns(deployment: Deployment | undefined, patterns?: PatternSet): Deployment | undefined {
  if (patterns) return { ...(deployment ?? EMPTY_DEPLOYMENT), patterns };
  if (!deployment?.patterns) return deployment;
  const { patterns: _, ...rest } = deployment;
  return isEqual(rest, EMPTY_DEPLOYMENT) ? undefined : rest;
}

export const withoutPatterns = (deployment?: Deployment): Deployment | undefined => withPatterns(deployment);

/** Patterns come from files of their own, so they outlast a deployment unless the new one has some. */
export const replaceDeployment = (stored?: Deployment, given?: Deployment): Deployment | undefined =>
  withPatterns(given, given?.patterns ?? stored?.patterns);
