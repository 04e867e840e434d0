import { createContext, use } from 'react';

export const ConfigLockedContext = createContext(false);

/** Whether the server has a token, and so takes endpoints only from its config file. */
export const useIsConfigLocked = (): boolean => use(ConfigLockedContext);
