import { createContext, use } from 'react';

export const LockedContext = createContext(false);

/** Whether the server has a token, and so takes endpoints only from its config file. */
export const useLocked = (): boolean => use(LockedContext);
