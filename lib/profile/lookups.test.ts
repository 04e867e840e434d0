import { describe, expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { listHandOffs } from '../testing/edges';
import { createInMemoryFile } from '../testing/files';
import { buildGraphFromTools, createTestSession, createTestTool } from '../testing/scenarios';

const toFields = (names: string) => Object.fromEntries(names.split(' ').flatMap((name) => (name ? [[name, 0]] : [])));
const tool = (name: string, parameters = '', description = '', outputSchema?: object) =>
  createTestTool(name, toFields(parameters), { description, outputSchema });
const object = (names: string, nested = {}) => createTestTool('', { ...toFields(names), ...nested }).inputSchema;
const list = (items: object) => ({ type: 'array', items });
const findEdges = (...tools: object[]) => listHandOffs(buildGraphFromTools(...tools));

describe('a record that lists the ids of others', () => {
  it('is known by its description', () => {
    const cancel = tool('cancel_voyage', 'voyage_id*');
    const get = (description: string) => tool('get_skipper', 'skipper_id*', description);
    expect(findEdges(get('Get a skipper, including their voyages.'), cancel)).toEqual(['get_skipper > cancel_voyage']);
    expect(findEdges(get('Get a skipper. Does not return voyages.'), cancel)).toEqual([]);
    expect(findEdges(get('Get the skipper of several voyages.'), cancel)).toEqual([]);
  });

  it("is known by a parameter's description", () => {
    const berth = { type: 'string', description: 'The id stored in the skipper profile.' };
    expect(
      findEdges(tool('get_skipper', 'skipper_id*'), createTestTool('release_berth', { 'berth_id*': berth })),
    ).toEqual(['get_skipper > release_berth']);
  });

  it('is the record that is always named beside one with no list', () => {
    const tools = [tool('get_crate', 'crate_id*'), tool('remove_seal', 'crate_id* seal_id*')];
    const provides = (graph) => graph.profiles.get('acme.get_crate')[0].effects[0].provides;
    expect(provides(buildGraphFromTools(...tools))).toContain('reference:acme.seal');
    expect(provides(buildGraphFromTools(...tools, tool('list_seals')))).not.toContain('reference:acme.seal');
  });

  it('gives the id in the sandbox, where the next tool takes it', async () => {
    const graph = buildGraphFromTools(
      tool('search_customers', 'query'),
      tool('get_customer', 'customer_id*'),
      tool('get_subscription', 'subscription_id*'),
    );
    expect(listHandOffs(graph)).toEqual(['get_customer > get_subscription', 'search_customers > get_customer']);
    const session = createTestSession(graph);
    const call = async (name: string, args = {}) => (await session.call(`acme.${name}`, args)).result;
    const [{ id }] = (await call('search_customers')).customers;
    const { subscription_id } = await call('get_customer', { customer_id: id });
    expect(await call('get_subscription', { subscription_id })).toHaveProperty('id', subscription_id);
  });
});

describe('a declared output', () => {
  const film = object('id title released runtime poster');
  const page = object('page', { results: list(film) });
  const get = (path: string, schema: object) => ({
    [path]: {
      get: {
        operationId: path.slice(1).replace(/[{}]/g, '').replaceAll('/', '-'),
        parameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true })),
        responses: { 200: { description: '', content: { 'application/json': { schema } } } },
      },
    },
  });
  const paths = {
    ...get('/film/{film_id}', film),
    ...get('/film/latest', object('id title')),
    ...get('/charts/weekly', page),
    ...get('/series/{series_id}', object('name', { parts: list(film), logos: list(object('id width height')) })),
    ...get('/play/{play_id}', object('name', { cast: list(object('id name character')) })),
    ...get('/person/{person_id}', object('id name born')),
  };

  it('gives the records that its keys, its fields or its path show', () => {
    const file = createInMemoryFile('films.json', { openapi: '3.0.0', info: { title: 'Films', version: '1' }, paths });
    expect(listHandOffs(buildGraph(importToolFiles([file])))).toEqual([
      'charts-weekly > film-film_id',
      'film-latest > film-film_id',
      'play-play_id > person-person_id',
      'series-series_id > film-film_id',
    ]);
  });

  it.each([
    ['sku', 'get_stock', 'sku*', true],
    ['depotCode', 'get_stock', 'origin_depot_code*', true],
    ['name', 'get_stock', 'match_name*', true],
    ['clipid', 'get_stock', 'clip_id*', true],
    ['sku', 'get_stock', 'sku', false],
    ['name', 'get_stock', 'name*', false],
    ['colour', 'create_poster', 'colour*', false],
  ])('with a nested %s, leads to %s(%s): %s', (field, name, parameter, leads) => {
    const search = tool('scan_shelves', '', '', object('', { matches: list(object(`${field} rank weight`)) }));
    expect(findEdges(search, tool(name, parameter))).toEqual(leads ? [`scan_shelves > ${name}`] : []);
  });
});

describe('a search', () => {
  it('finds what its siblings take and nothing else gives', () => {
    const tools = [tool('vault_search', 'query*'), tool('vault_get_citations', 'paper_id*')];
    expect(findEdges(...tools)).toEqual(['vault_search > vault_get_citations']);
    expect(findEdges(...tools, tool('vault_list_papers'))).toEqual(['vault_list_papers > vault_get_citations']);
  });

  it('of the documentation finds no record', () => {
    expect(findEdges(tool('search_docs', 'query*'), tool('get_citations', 'paper_id*'))).toEqual([]);
  });

  it.each(['isbn*', 'catalogue_id*'])('gives the %s by which its record is looked up', (key) => {
    expect(findEdges(tool('list_novels'), tool('get_novel', key))).toEqual(['list_novels > get_novel']);
  });
});

describe('a booking', () => {
  it("takes what a search of its own group offers, and not another group's", () => {
    expect(
      findEdges(
        tool('Ferries.FindCrossing', 'origin* day*'),
        tool('Ferries.BuyTicket', 'origin* day* departs*'),
        tool('inns_search', 'town*'),
        tool('inns_reserve', 'place*'),
      ),
    ).toEqual(['Ferries.FindCrossing > Ferries.BuyTicket', 'inns_search > inns_reserve']);
  });

  it('takes what a search for its noun offers', () => {
    expect(findEdges(tool('search_cabins'), tool('search_trails'), tool('book_cabin', 'place*'))).toEqual([
      'search_cabins > book_cabin',
    ]);
  });

  it('gives the id of the booking', () => {
    expect(findEdges(tool('book_cabin', 'place*'), tool('cancel_booking', 'booking_id*'))).toEqual([
      'book_cabin > cancel_booking',
    ]);
  });
});

it.each([
  ['run_sandbox', 'size', 'stop_sandbox', 'sandbox_id*'],
  ['start_export', '', 'get_export_status', 'id*'],
  ['get_kiln_by_name', 'name*', 'delete_kiln', 'kiln_id*'],
  ['list_kilns', '', 'get_kiln_temperature', 'id*'],
  ['list_wiki_pages', '', 'update_wiki_page', 'page_path* content*'],
])('joins %s(%s) to %s(%s)', (from, given, to, taken) => {
  expect(findEdges(tool(from, given), tool(to, taken))).toEqual([`${from} > ${to}`]);
});

it.each(['Search the web.', 'Lists a site. Returns an array of URLs.'])('takes "%s" to give addresses', (said) => {
  expect(findEdges(tool('find_sources', 'query*', said), tool('fetch_page', 'url*'))).toEqual([
    'find_sources > fetch_page',
  ]);
});

it('follows the id that a write says it returns', () => {
  expect(
    findEdges(tool('start_export', '', 'Starts an export. Returns a job id.'), tool('get_progress', 'job_id*')),
  ).toEqual(['start_export > get_progress']);
});

it.each([
  ['Produced by the fold_text tool.', true],
  ['Comes from the Fold Text endpoint.', true],
  ['For long texts use acme_fold_text instead.', false],
])('reads "%s" as naming a supplier: %s', (description, leads) => {
  const consumer = createTestTool('print_banner', { 'lines*': { type: 'string', description } });
  const supplier = tool(description.includes('fold_text tool') ? 'fold_text' : 'acme_fold_text');
  expect(findEdges(supplier, consumer)).toEqual(leads ? [`${supplier.name} > print_banner`] : []);
});
