/** Each folder of lib/ may import only from the lines above its own. */
const LAYERS = [
  ['support'],
  ['taxonomy', 'models', 'access'],
  ['catalog'],
  ['profile'],
  ['graph'],
  ['recipe'],
  ['sandbox'],
  ['trace'],
  ['evidence'],
  ['scenario'],
  ['policy'],
  ['target'],
  ['judge'],
  ['campaign'],
  ['remedy'],
  ['report'],
  ['store'],
  ['jobs'],
  ['workspace'],
  ['cli'],
];

const anyOf = (folders) => `^lib/(${folders.join('|')})/`;

const oneWay = LAYERS.flatMap((layer, at) =>
  layer.map((folder) => ({
    name: `${folder}-imports-only-from-above`,
    from: { path: anyOf([folder]) },
    to: { path: '^lib/', pathNot: anyOf([folder, ...LAYERS.slice(0, at).flat()]) },
  })),
);

export default {
  forbidden: [
    ...oneWay,
    { name: 'every-folder-has-a-layer', from: { path: '^lib/', pathNot: anyOf(LAYERS.flat()) }, to: {} },
    {
      name: 'lib-knows-no-web',
      from: { path: '^lib/' },
      to: { path: '^(app|components)/|node_modules/(next|react)[/-]' },
    },
    {
      name: 'only-the-store-knows-prisma',
      from: { pathNot: '^lib/store/' },
      to: { path: 'node_modules/(@prisma|libsql|pg)/|^lib/store/generated/' },
    },
    {
      name: 'a-policy-sees-nothing-hidden',
      from: { path: '^lib/policy/' },
      to: { path: '^lib/(scenario|evidence)/|^lib/(sandbox/(world|interpreter)|trace/(session|steps|events))\\.ts' },
    },
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    exclude: '\\.test\\.ts$|^lib/testing/',
    doNotFollow: 'node_modules|generated',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
