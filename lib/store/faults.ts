import { isJsonObject } from '../support/json';
import { isStorageFault, publishFault } from '../support/storage-faults';

export const NO_DATA_LOST_MESSAGE = 'Nothing that was stored is lost.';

/** The database driver's own error code and message, unwrapped from Prisma's adapter error. */
export interface DatabaseErrorDetails {
  code: string;
  message: string;
}

export function getDatabaseErrorDetails(error: unknown): DatabaseErrorDetails {
  if (error instanceof AggregateError) return getDatabaseErrorDetails(error.errors[0]);
  if (!(error instanceof Error)) return { code: '', message: String(error) };
  const { cause, code = '', rawCode = code } = error as NodeJS.ErrnoException & { rawCode?: number };
  if (error.name !== 'DriverAdapterError' || !isJsonObject(cause))
    return { code: String(rawCode), message: error.message };
  return { code: String(cause.originalCode ?? cause.kind), message: String(cause.originalMessage ?? error.message) };
}

/** Turns an error that the user can fix into a `StorageFault`, and returns any other error unchanged. */
export type StorageErrorTranslator = (error: unknown) => unknown;

/** Throws the translated error, and notifies the listeners if it is a `StorageFault`. */
export function throwTranslatedStorageError(cause: unknown, translate: StorageErrorTranslator): never {
  const error = translate(cause);
  if (isStorageFault(error)) publishFault(error);
  throw error;
}

const METHODS_RETURNING_ADAPTERS = ['connect', 'startTransaction'];
const QUERY_METHODS = ['queryRaw', 'executeRaw', 'commit'];

/**
 * Wraps a Prisma driver adapter so that its errors go through `translate`. Prisma rethrows errors that it does not know
 * unchanged.
 */
export const withTranslatedStorageErrors = <Adapter extends object>(
  adapter: Adapter,
  translate: StorageErrorTranslator,
): Adapter =>
  new Proxy(adapter, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      if (![...METHODS_RETURNING_ADAPTERS, ...QUERY_METHODS].includes(String(name))) return member.bind(target);
      return async (...args: unknown[]) => {
        try {
          const result = await member.apply(target, args);
          return METHODS_RETURNING_ADAPTERS.includes(String(name))
            ? withTranslatedStorageErrors(result, translate)
            : result;
        } catch (cause) {
          return throwTranslatedStorageError(cause, translate);
        }
      };
    },
  });
