import { readFileSync } from 'node:fs';

const manifest = (name) => JSON.parse(readFileSync(new URL(`../.next/${name}.json`, import.meta.url), 'utf8'));

const filled = (route) => route.replace(/\[+[^\]]+\]+/g, 'some');

/** Every page and route of the build, with its parameters filled in. Next's own error pages have no address. */
export const builtPaths = () =>
  Object.entries(manifest('app-path-routes-manifest'))
    .filter(([, route]) => !route.startsWith('/_'))
    .map(([file, route]) => ({ path: filled(route), isPage: file.endsWith('/page') }));

/** Every server action of the build, with a page that holds it. */
export function builtActions() {
  const routes = manifest('app-path-routes-manifest');
  return Object.entries(manifest('server/server-reference-manifest').node).map(([id, { exportedName, workers }]) => ({
    id,
    name: exportedName,
    path: filled(routes[Object.keys(workers)[0].replace(/^app/, '')]),
  }));
}
