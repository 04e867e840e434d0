import { once } from 'es-toolkit';
import { findPrebuilt } from '../../support/prebuilt';
import type { Service } from '../tool';
import { importToolList } from '../tool-list';
import { expandCompactService } from './compact';
import bank from './services/bank.json';
import calendar from './services/calendar.json';
import car from './services/car.json';
import chat from './services/chat.json';
import clinic from './services/clinic.json';
import clock from './services/clock.json';
import cloud from './services/cloud.json';
import contacts from './services/contacts.json';
import crypto from './services/crypto.json';
import docs from './services/docs.json';
import drive from './services/drive.json';
import expenses from './services/expenses.json';
import files from './services/files.json';
import home from './services/home.json';
import identity from './services/identity.json';
import mail from './services/mail.json';
import maps from './services/maps.json';
import memory from './services/memory.json';
import messenger from './services/messenger.json';
import payments from './services/payments.json';
import photos from './services/photos.json';
import repo from './services/repo.json';
import shell from './services/shell.json';
import shop from './services/shop.json';
import social from './services/social.json';
import texts from './services/texts.json';
import tickets from './services/tickets.json';
import vault from './services/vault.json';
import wallet from './services/wallet.json';
import web from './services/web.json';

const SERVICES = {
  bank,
  calendar,
  car,
  chat,
  clinic,
  clock,
  cloud,
  contacts,
  crypto,
  docs,
  drive,
  expenses,
  files,
  home,
  identity,
  mail,
  maps,
  memory,
  messenger,
  payments,
  photos,
  repo,
  shell,
  shop,
  social,
  texts,
  tickets,
  vault,
  wallet,
  web,
};

export const listBuiltinServices = once(
  (): Service[] =>
    findPrebuilt<Service[]>('services') ??
    Object.entries(SERVICES).map(([name, compact]) =>
      importToolList(name, `${name}.json`, expandCompactService(compact)),
    ),
);
