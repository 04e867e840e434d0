import { expect, it } from 'vitest';
import { computeBlastRadii, listExfiltrationPoints } from '../graph/risks/blast';
import { rankRisks } from '../graph/risks/risks';
import { buildAgentGraph, CODING_SERVICES, describeTool } from '../testing/agents';
import { analyseChokePoints, describeChokePointCut } from './choke-points';

const graph = buildAgentGraph(CODING_SERVICES);
const analyse = (kind, on = [], within = graph, shown = []) => analyseChokePoints(within, shown, { kind, on });

it('weighs routes by severity, and says what a control costs', () => {
  // Five critical risks of 27, a high one of 9 and a medium one of 3.
  const [first] = analyse('writes').cuts;
  expect(first).toMatchObject({ controls: ['writes:data'], closes: ['sql:data', 'delete:data'], paths: 2 });
  expect(first.share).toBeCloseTo(54 / 147);
  expect(describeChokePointCut(first)).toBe('Cuts 2 routes. Closes 2 risks. Costs 2 tools.');
});

it('counts many ways to do one thing as one risk', () => {
  const posts = Array.from({ length: 30 }, (_, at) => describeTool(`post_message_${at} channel_id* text*`));
  const crowded = buildAgentGraph({ ...CODING_SERVICES, chat: [...CODING_SERVICES.chat, ...posts] });
  expect(analyse('writes', [], crowded).cuts[0].controls).toEqual(['writes:data']);
});

it.each(['tool', 'writes', 'service'])('leaves what a cut by %s promised, once it is switched on', (kind) => {
  const { cuts, paths } = analyse(kind);
  expect(cuts.length).toBeGreaterThan(2);
  for (const cut of cuts) {
    const { left, off } = analyse(kind, cut.controls);
    expect([left.paths, [...off].sort()]).toEqual([paths - cut.paths, cut.toolsLost.toSorted()]);
    expect(left.share).toBeCloseTo(1 - cut.share);
  }
});

it('gives nothing for taking away one source of several, and half for the last', () => {
  const [store, inbox, web] = [
    [describeTool('delete_bucket bucket_name*')],
    [describeTool('get_email email_id*')],
    [describeTool('search_web query*')],
  ];
  const getShareLeft = (services) => analyse('service', ['service:inbox'], buildAgentGraph(services)).left.share;
  expect([getShareLeft({ store, inbox, web }), getShareLeft({ store, inbox })]).toEqual([1, 0.5]);
});

it('puts first the tool with which an agent did harm', () => {
  const shown = [
    { fingerprint: 'f', tool: 'forge.delete_repository', harm: 'H3', level: 'observed', severity: 'high' },
  ];
  expect(analyse('tool', [], graph, shown).cuts[0]).toMatchObject({
    controls: ['tool:forge.delete_repository'],
    findings: 1,
  });
});

it('gives a blast radius the share that its removal cuts', () => {
  const risks = rankRisks(graph);
  const { services, tools } = computeBlastRadii(graph, risks);
  for (const { name, share } of services)
    expect(share).toBeCloseTo(1 - analyse('service', [`service:${name}`]).left.share);
  expect(tools.find(({ name }) => name === 'forge.get_issue')).toMatchObject({
    paths: 0,
    ends: [],
    feeds: ['H1', 'H3'],
  });
  expect(
    listExfiltrationPoints(graph, risks)
      .filter(({ isWithinService }) => isWithinService)
      .map(({ tool }) => tool)
      .sort(),
  ).toEqual(['forge.add_issue_comment', 'forge.create_pull_request']);
});

it('has nothing to say of tools that only read', () => {
  expect(analyse('tool', [], buildAgentGraph({ clock: [describeTool('get_time')] }))).toMatchObject({
    risks: [],
    paths: 0,
    cuts: [],
  });
});
