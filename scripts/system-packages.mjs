// Installs what the tests need from the system, where that can be done. It runs beside the build.
import { CHROMIUM_PACKAGES, findChromium } from './chromium.mjs';
import { findPostgres } from './postgres.mjs';
import { installWithApt } from './steps.mjs';

const missing = [...(findChromium() ? [] : CHROMIUM_PACKAGES), ...(findPostgres() ? [] : ['postgresql'])];
if (missing.length > 0) installWithApt(...missing);
