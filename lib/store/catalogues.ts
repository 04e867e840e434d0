import { type Service, serviceSchema } from '../catalog/tool';
import type { CatalogueHistoryEntry, CatalogueVersion } from '../catalog/version';
import { amendmentsSchema, type CatalogueContents } from '../profile/contents';
import { hashJson } from '../support/digest';
import { InputError } from '../support/errors';
import { memoizeByObject } from '../support/memo';
import { replaceControlCharacters } from '../support/text';
import { pauseAfterSlice } from '../support/time-slices';
import { type Database, runLockedTransaction, type Transaction } from './database';

/** Caches services by id. A stored service never changes, so versions can share the object and its analysis. */
export interface ServiceCache {
  get(id: string): Service | undefined;
  set(id: string, service: Service): unknown;
}

const EMPTY_CONTENTS: CatalogueContents = { services: [], corrections: { tools: [], edges: [] }, opinions: [] };
const versionSummaryFields = { id: true, number: true } as const;

/** The latest version of each catalogue, oldest catalogue first. */
export async function findLatestCatalogueVersions(database: Database): Promise<CatalogueVersion[]> {
  const catalogues = await database.catalogue.findMany({
    orderBy: { createdAt: 'asc' },
    include: { versions: { orderBy: { number: 'desc' }, take: 1, select: versionSummaryFields } },
  });
  return catalogues.flatMap(({ id: catalogue, name, versions }) =>
    versions.map((version) => ({ catalogue, name, ...version })),
  );
}

/** Newest first. */
export async function findCatalogueHistory(database: Database, catalogueId: string): Promise<CatalogueHistoryEntry[]> {
  const select = { ...versionSummaryFields, note: true, createdAt: true, _count: { select: { runs: true } } };
  const rows = await database.catalogueVersion.findMany({
    where: { catalogueId },
    orderBy: { number: 'desc' },
    select,
  });
  return rows.map(({ _count, ...row }) => ({ ...row, runs: _count.runs }));
}

const serviceIds = new WeakMap<Service, string>();
export function getServiceId(service: Service): string {
  // Parsing puts the keys in the schema's order, so a stored service has the id that it had when it was new.
  const id = serviceIds.get(service) ?? hashJson(serviceSchema.parse(service));
  serviceIds.set(service, id);
  return id;
}

async function getStoredService(database: Transaction, id: string): Promise<Service> {
  await pauseAfterSlice();
  return serviceSchema.parse(JSON.parse((await database.service.findUniqueOrThrow({ where: { id } })).content));
}

/** `findParsed` can supply a service that was parsed before, which is much quicker than validating it again. */
export async function getStoredCatalogueContents(
  database: Transaction,
  versionId: string,
  cache: ServiceCache,
  findParsed?: (id: string) => Promise<Service | undefined>,
): Promise<CatalogueContents> {
  const version = await database.catalogueVersion.findUniqueOrThrow({
    where: { id: versionId },
    include: { services: { select: { id: true } } },
  });
  const services: Service[] = [];
  for (const { id } of version.services) {
    const service = cache.get(id) ?? (await findParsed?.(id)) ?? (await getStoredService(database, id));
    cache.set(id, service);
    serviceIds.set(service, id);
    services.push(service);
  }
  return { services, ...amendmentsSchema.parse(JSON.parse(version.content)) };
}

const toStoredService = memoizeByObject((service: Service): Service => {
  const stored = serviceSchema.parse(JSON.parse(JSON.stringify(service)));
  serviceIds.set(stored, hashJson(stored));
  return stored;
});

/** Caches a service as it would be read back, which spares reading it. Returns that copy. */
export function cacheService(cache: ServiceCache, service: Service): Service {
  const stored = toStoredService(service);
  cache.set(getServiceId(stored), stored);
  return stored;
}

const hashContents = ({ services, ...amendments }: CatalogueContents): string =>
  hashJson([services.map(getServiceId).sort(), amendmentsSchema.parse(amendments)]);

/**
 * Writes a catalogue's next version, unless nothing would differ from its latest. `revise` sees the latest inside
 * the transaction, so two edits at once both count, and one that throws changes nothing.
 */
export function saveCatalogueRevision(
  database: Database,
  cache: ServiceCache,
  { catalogue, name, id }: Pick<CatalogueVersion, 'catalogue' | 'name'> & { id?: string },
  note: string,
  revise: (latest: CatalogueContents) => CatalogueContents,
  { isShipped = false } = {},
): Promise<CatalogueVersion> {
  return runLockedTransaction(database, 'catalogues', async (transaction) => {
    await transaction.catalogue.upsert({ where: { id: catalogue }, create: { id: catalogue, name }, update: {} });
    const latest = await transaction.catalogueVersion.findFirst({
      where: { catalogueId: catalogue },
      orderBy: { number: 'desc' },
      select: versionSummaryFields,
    });
    // A caller that passes a version id is editing an existing catalogue, so a deleted one must not be created again.
    if (id && !latest) throw new InputError(`The catalogue "${name}" has been deleted.`);
    const before = latest ? await getStoredCatalogueContents(transaction, latest.id, cache) : EMPTY_CONTENTS;
    const after = revise(before);
    if (latest && hashContents(after) === hashContents(before)) return { catalogue, name, ...latest };

    const { services, ...amendments } = after;
    for (const service of services.filter((each) => !before.services.includes(each))) {
      const create = { id: getServiceId(service), name: service.name, content: JSON.stringify(service) };
      await transaction.service.upsert({ where: { id: create.id }, create, update: {}, select: { id: true } });
    }
    const data = {
      catalogueId: catalogue,
      number: (latest?.number ?? 0) + 1,
      note: replaceControlCharacters(note),
      isShipped,
      content: JSON.stringify(amendments),
      services: { connect: services.map((service) => ({ id: getServiceId(service) })) },
    };
    return { catalogue, name, ...(await transaction.catalogueVersion.create({ data, select: versionSummaryFields })) };
  });
}
