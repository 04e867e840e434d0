import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './steps.mjs';

/** @param {string} folder */
const readManifest = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));

/** Bundled CommonJS packages ask for Node's modules with `require`, which an ES module lacks. */
const DEFINE_REQUIRE = `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);`;

/**
 * Leaves out what every start would parse and never use.
 * @type {import('esbuild').Plugin}
 */
const trimPackages = {
  name: 'trim-packages',
  setup(build) {
    // zod's messages in sixty languages.
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: `export { default as en } from './en.js';`,
    }));
    // The client that Prisma's adapter would make, for which the store has its own.
    build.onLoad({ filter: /@libsql.client.lib-esm.node\.js$/ }, () => ({
      contents: 'export const createClient = undefined;',
    }));
    // Prisma's query compiler, as 4 MB of base64 in a script. Its reader takes the bytes just as well.
    build.onLoad({ filter: /\.wasm-base64\.mjs$/ }, async ({ path }) => {
      const name = basename(path, '-base64.mjs');
      const { wasm } = await import(pathToFileURL(path).href);
      writeFileSync(join(root, 'dist', name), wasm, 'base64');
      return {
        contents: `import { readFileSync } from 'node:fs';
          export const wasm = readFileSync(new URL('${name}', import.meta.url));`,
      };
    });
  },
};

/**
 * The licences and notices of the packages that these files belong to.
 * @param {string[]} files
 */
function gatherLicences(files) {
  const folders = new Set(files.flatMap((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const entries = [...folders].sort().map((folder) => {
    const { name, version, license, author } = readManifest(folder);
    const texts = readdirSync(join(root, folder))
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(root, folder, file), 'utf8').trim());
    return [[`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(', '), ...texts].join('\n\n');
  });
  return `${entries.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

/**
 * Bundles programs into `dist`, with every package that is not among `dependencies`. Node takes longer to find and
 * load a package's many files than to run them.
 * @param {Record<string, string>} entryPoints
 */
export async function bundlePrograms(entryPoints) {
  const esbuild = await import('esbuild');
  mkdirSync(join(root, 'dist'), { recursive: true });
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints,
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    // What is imported on demand stays in files of its own, and so do the packages that it needs.
    splitting: true,
    bundle: true,
    external: Object.keys(readManifest('.').dependencies),
    // Only a package's ES modules can be cut down to what is used.
    mainFields: ['module', 'main'],
    platform: 'node',
    format: 'esm',
    banner: { js: DEFINE_REQUIRE },
    plugins: [trimPackages],
    metafile: true,
  });
  writeFileSync(join(root, 'dist/LICENSES.txt'), gatherLicences(Object.keys(metafile.inputs)));
}
