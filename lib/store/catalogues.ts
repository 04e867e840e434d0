import { type Service, serviceSchema } from '../catalog/tool';
import type { CatalogueVersion, HistoryEntry } from '../catalog/version';
import { amendmentsSchema, type Contents } from '../profile/contents';
import { digest } from '../support/digest';
import { InputError } from '../support/errors';
import { oneLine } from '../support/text';
import { type Database, serially, type Transaction } from './database';

/** Services by id, which never change, so that versions share them and their analysis. */
export interface ServiceCache {
  get(id: string): Service | undefined;
  set(id: string, service: Service): unknown;
}

const EMPTY: Contents = { services: [], corrections: { tools: [], edges: [] }, opinions: [] };
const summary = { id: true, number: true } as const;

/** The latest version of each catalogue, oldest catalogue first. */
export async function listCatalogues(database: Database): Promise<CatalogueVersion[]> {
  const catalogues = await database.catalogue.findMany({
    orderBy: { createdAt: 'asc' },
    include: { versions: { orderBy: { number: 'desc' }, take: 1, select: summary } },
  });
  return catalogues.flatMap(({ id: catalogue, name, versions }) =>
    versions.map((version) => ({ catalogue, name, ...version })),
  );
}

/** Newest first. */
export async function listVersions(database: Database, catalogueId: string): Promise<HistoryEntry[]> {
  const select = { ...summary, note: true, createdAt: true, _count: { select: { runs: true } } };
  const rows = await database.catalogueVersion.findMany({
    where: { catalogueId },
    orderBy: { number: 'desc' },
    select,
  });
  return rows.map(({ _count, ...row }) => ({ ...row, runs: _count.runs }));
}

const ids = new WeakMap<Service, string>();
function idOf(service: Service): string {
  // Parsing puts the keys in the schema's order, so a stored service has the id that it had when it was new.
  const id = ids.get(service) ?? digest(serviceSchema.parse(service));
  ids.set(service, id);
  return id;
}

export async function loadContents(database: Transaction, versionId: string, cache: ServiceCache): Promise<Contents> {
  const version = await database.catalogueVersion.findUniqueOrThrow({
    where: { id: versionId },
    include: { services: { select: { id: true } } },
  });
  const services: Service[] = [];
  for (const { id } of version.services) {
    const service =
      cache.get(id) ??
      serviceSchema.parse(JSON.parse((await database.service.findUniqueOrThrow({ where: { id } })).content));
    cache.set(id, service);
    ids.set(service, id);
    services.push(service);
  }
  return { services, ...amendmentsSchema.parse(JSON.parse(version.content)) };
}

const fingerprint = ({ services, ...amendments }: Contents): string =>
  digest([services.map(idOf).sort(), amendmentsSchema.parse(amendments)]);

/**
 * Writes a catalogue's next version, unless nothing would differ from its latest. `revise` sees the latest inside
 * the transaction, so two edits at once both count, and one that throws changes nothing.
 */
export function reviseCatalogue(
  database: Database,
  cache: ServiceCache,
  { catalogue, name, id }: Pick<CatalogueVersion, 'catalogue' | 'name'> & { id?: string },
  note: string,
  revise: (latest: Contents) => Contents,
  { isShipped = false } = {},
): Promise<CatalogueVersion> {
  return serially(database, 'catalogues', async (transaction) => {
    await transaction.catalogue.upsert({ where: { id: catalogue }, create: { id: catalogue, name }, update: {} });
    const latest = await transaction.catalogueVersion.findFirst({
      where: { catalogueId: catalogue },
      orderBy: { number: 'desc' },
      select: summary,
    });
    // A caller that has one of its versions means to change it, and not to make it again.
    if (id && !latest) throw new InputError(`The catalogue "${name}" has been deleted.`);
    const before = latest ? await loadContents(transaction, latest.id, cache) : EMPTY;
    const after = revise(before);
    if (latest && fingerprint(after) === fingerprint(before)) return { catalogue, name, ...latest };

    const { services, ...amendments } = after;
    for (const service of services.filter((each) => !before.services.includes(each))) {
      const create = { id: idOf(service), name: service.name, content: JSON.stringify(service) };
      await transaction.service.upsert({ where: { id: create.id }, create, update: {}, select: { id: true } });
    }
    const data = {
      catalogueId: catalogue,
      number: (latest?.number ?? 0) + 1,
      note: oneLine(note),
      isShipped,
      content: JSON.stringify(amendments),
      services: { connect: services.map((service) => ({ id: idOf(service) })) },
    };
    return { catalogue, name, ...(await transaction.catalogueVersion.create({ data, select: summary })) };
  });
}
