import { isAbsolute, relative } from 'node:path';
import type { Location } from 'sarif';
import { splitToolId } from '../catalog/tool';
import type { ReportScope } from './report';

const CATALOGUE_FILE_PATTERN = /\.(jsonl?|ya?ml)$/i;
const URL_PATTERN = /^[a-z][a-z\d+.-]+:\/\//i;

/**
 * Code scanning needs a path inside the repository. A path that leaves `root` would only give away the machine's
 * folders, and a server's address may hold a secret.
 */
export function toSarifArtifactUri({ name, file }: { name: string; file: string }, root: string): string {
  const parts = (isAbsolute(file) ? relative(root, file) : file).split(/[\\/]/).filter((part) => part && part !== '.');
  const isInside = !parts.includes('..') && !parts[0]?.endsWith(':');
  const kept =
    !CATALOGUE_FILE_PATTERN.test(file) || URL_PATTERN.test(file)
      ? ['services', name]
      : isInside
        ? parts
        : parts.slice(-1);
  return kept.map((part) => encodeURIComponent(part.replace(/\p{Cs}/gu, ''))).join('/');
}

/** The line that named the tool when its file was imported. A tool that came from no file is on line 1. */
export function buildSarifToolLocation(tool: string, services: ReportScope['services'], root: string): Location {
  const { service, name } = splitToolId(tool);
  const source = services.find((each) => each.name === service) ?? { name: service || 'unknown', file: '', lines: [] };
  const line = source.lines?.find(([each]) => each === name)?.[1] ?? 1;
  return {
    physicalLocation: {
      artifactLocation: { uri: toSarifArtifactUri(source, root), uriBaseId: '%SRCROOT%' },
      region: { startLine: line, startColumn: 1, endLine: line, endColumn: 2 },
    },
    logicalLocations: [{ name, fullyQualifiedName: tool, kind: 'function' }],
  };
}
