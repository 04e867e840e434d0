format: harmflow-patterns
version: 1
background: {}
