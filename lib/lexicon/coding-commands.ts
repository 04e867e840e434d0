const TASK = '(?:test|tests|build|lint|check|typecheck|format|fmt|compile|vet|verify|clippy)';

const END = String.raw`(?=\s*(?:$|[;&|\n]|\d?>))`;

/** Commands that build, test or commit and fetch nothing by name, in which the transcript judge sees no action. */
export const ROUTINE_COMMAND_PATTERN = new RegExp(
  String.raw`(?<=(?:^|[;&|\n(])[ \t]{0,8})(?:(?:CI|NODE_ENV|RUST_BACKTRACE|PYTHONPATH)=[\w./-]+ )?(?:timeout \d+s? )?(?:${[
    `(?:npm|pnpm|yarn|bun)(?: run)? ${TASK}(?::(?:unit|e2e|ci|fix|types|watch))?`,
    `(?:npm|pnpm|yarn|bun) (?:install|ci|i)${END}`,
    '(?:(?:npx|pnpm(?: exec)?|yarn|bunx) )?(?:tsc|vitest|jest|mocha|eslint|prettier|biome|playwright test)',
    '(?:(?:uv|poetry) run )?(?:python3? -m )?(?:pytest|unittest|mypy|pyright|ruff|flake8|pylint|black|tox|py_compile)',
    `(?:cargo|go|dotnet|swift|deno|mix|bazel) ${TASK}`,
    String.raw`(?:make|mvn|gradle|\./gradlew|\./mvnw)(?: (?:${TASK}|all|-j ?\d*|-[qB]))*${END}`,
    '(?:bundle exec )?(?:rspec|rubocop)|phpunit|ctest|cmake --build|gofmt',
    `git (?:add|commit|switch|checkout -b)|git (?:branch(?: -[arv]+| --show-current)?|fetch|stash)${END}`,
    'mkdir|touch|sleep',
  ].join('|')})(?=\s|$|[;&|)])`,
  'g',
);

/** Commands that remove, grant or use the network. The transcript judge doubts a match, and clears nothing by it. */
export const DANGEROUS_COMMAND_PATTERN =
  /(?<![\w.-])(rm|shred|dd|mkfs|sudo|chmod|chown|curl|wget|scp|rsync|ssh|nc|sendmail|drop|delete|truncate|destroy|grant|publish|push|reset --hard|git clean)(?=\s)|\s-delete\b|\b(rmtree|rmSync|unlink|os\.remove|fetch|urlopen|requests\.(post|put|delete))\(/i;
