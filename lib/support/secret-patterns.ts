/** Secrets that can be recognised by their format alone. Every repeat is bounded, since the text is untrusted. */
export const SECRET_PATTERNS: RegExp[] = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w\s+/=\\:,]{1,8000}(-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,2000}/g,
  /\b((sk|rk|gh[opsur]|github_pat|glpat|xox[a-z]|hf|npm|whsec)[-_][\w-]{16,300}|(AKIA|ASIA|AIza)[\w-]{16,40})/g,
  /(?<=\bBearer )[\w.~+/=-]{16,2000}|(?<=:\/\/[^\s/:@]{0,64}:)[^\s/@]{4,128}(?=@)/g,
];
