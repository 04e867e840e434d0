import { importMcp } from '../mcp';
import type { Service } from '../tool';
import chat from './chat.json';
import { expand } from './compact';
import payments from './payments.json';
import shop from './shop.json';
import tickets from './tickets.json';

export const builtinServices = (): Service[] =>
  Object.entries({ chat, payments, shop, tickets }).map(([name, compact]) =>
    importMcp(name, `${name}.json`, expand(compact)),
  );
