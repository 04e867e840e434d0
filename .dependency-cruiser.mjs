/** Each folder of lib/ may import only from the lines above its own. */
const LAYERS = [
  ['support'],
  ['taxonomy', 'models', 'access'],
  ['lexicon'],
  ['catalog', 'programs'],
  ['pattern'],
  ['profile'],
  ['graph', 'picture'],
  ['trace'],
  ['dataflow'],
  ['rules'],
  ['policy'],
  ['runtime'],
  ['sandbox', 'gateway'],
  ['judges'],
  ['recipe'],
  ['scenario'],
  ['target', 'examples'],
  ['review'],
  ['campaign'],
  ['findings'],
  ['fixes'],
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
      // `scripts/no-database.grit` keeps them from taking the handle out of a workspace.
      name: 'only-the-workspace-uses-the-store',
      from: { pathNot: '^lib/(store|jobs|workspace)/' },
      to: { path: '^lib/(store|jobs)/' },
    },
    {
      name: 'the-scheduler-calls-use-cases-and-never-the-reverse',
      from: { pathNot: '^lib/workspace/(scheduler/|open\\.ts$)' },
      to: { path: '^lib/workspace/scheduler/' },
    },
    {
      name: 'a-policy-sees-only-calls-and-results',
      from: { path: '^lib/policy/' },
      to: { path: '^lib/trace/(changes|records|events|steps)\\.ts$', reachable: true },
    },
    {
      // A policy would otherwise be graded by the code that it runs on.
      name: 'the-state-judge-shares-only-decoding',
      from: { path: '^lib/judges/state/' },
      to: { path: '^lib/(dataflow|policy)/', pathNot: '^lib/dataflow/decode\\.ts$' },
    },
    { name: 'no-cycles', from: {}, to: { circular: true } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    exclude: '\\.test\\.ts$|^lib/testing/',
    doNotFollow: 'node_modules|generated',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
