// npm only warns of `engines`, and an older Node would fail later with no word of why.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`HarmFlow needs Node 20.19 or newer, and this is ${process.version}.`);
  process.exit(2);
}
