import { isObject } from '../support/json';
import { isStorageFault, publishFault } from '../support/storage-faults';

export const NOTHING_LOST = 'Nothing that was stored is lost.';

/** What the driver said, from under whatever Prisma's adapter has put around it. */
export interface Report {
  code: string;
  message: string;
}

export function reportOf(error: unknown): Report {
  if (error instanceof AggregateError) return reportOf(error.errors[0]);
  if (!(error instanceof Error)) return { code: '', message: String(error) };
  const { cause, code = '', rawCode = code } = error as NodeJS.ErrnoException & { rawCode?: number };
  if (error.name !== 'DriverAdapterError' || !isObject(cause)) return { code: String(rawCode), message: error.message };
  return { code: String(cause.originalCode ?? cause.kind), message: String(cause.originalMessage ?? error.message) };
}

/** Gives a fault for an error that the user can mend, and any other error as it is. */
export type Explain = (error: unknown) => unknown;

/** Throws the error explained, and tells the listeners if it is a fault. */
export function raise(cause: unknown, explain: Explain): never {
  const error = explain(cause);
  if (isStorageFault(error)) publishFault(error);
  throw error;
}

const OPENS = ['connect', 'startTransaction'];
const ASKS = ['queryRaw', 'executeRaw', 'commit'];

/** A driver adapter whose faults are explained. Prisma passes on an error that it does not know as it is. */
export const explaining = <Adapter extends object>(adapter: Adapter, explain: Explain): Adapter =>
  new Proxy(adapter, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      if (![...OPENS, ...ASKS].includes(String(name))) return member.bind(target);
      return async (...args: unknown[]) => {
        try {
          const result = await member.apply(target, args);
          return OPENS.includes(String(name)) ? explaining(result, explain) : result;
        } catch (cause) {
          return raise(cause, explain);
        }
      };
    },
  });
