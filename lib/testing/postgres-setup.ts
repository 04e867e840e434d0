import { startPostgres } from '../../scripts/postgres.mjs';

export default async function setup(project) {
  const { url, stop } = await startPostgres({ isDurable: false });
  project.provide('postgres', url);
  return stop;
}
