import { isRemote, type ServerEntry } from '../../../src/shared/servers';
import { words } from '../../../src/shared/text';

const SECRET_WORD =
  /(key|token|secret|password|passwd|passphrase|credentials?)$|^(pass|pat|auth|authorization|cookie|bearer|dsn)$/;
const HARMLESS_WORD = /^(path|file|dir|url|uri|type|mode|method|name)$/;
const KNOWN_TOKEN = /\b(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[abpr]-|hf_|ntn_|AIza|eyJ)[\w.-]{16,}/g;

export function isSecretName(name: string): boolean {
  const parts = words(name);
  return parts.some((word) => SECRET_WORD.test(word)) && !HARMLESS_WORD.test(parts.at(-1) ?? '');
}

/** The entry with each key, token and password replaced by a `${secret:…}` reference, and the values taken out. */
export function protect(id: string, entry: ServerEntry): { entry: ServerEntry; secrets: Map<string, string> } {
  const secrets = new Map<string, string>();
  const written = JSON.stringify(entry);
  const take = (name: string, value: string): string => {
    if (value === '' || value.includes('${') || /^(true|false|\d{1,4})$/i.test(value)) return value;
    const base = `secret:${`${id}/${name.replace(/^-+/, '')}`.replace(/[^\p{L}\p{N}./-]/gu, '_')}`;
    let key = base;
    for (let n = 2; secrets.has(key) || written.includes(`\${${key}}`); n++) key = `${base}-${n}`;
    secrets.set(key, value);
    return `\${${key}}`;
  };
  const named = (name: string, value: string): string => {
    if (!isSecretName(name)) return inside(name, value);
    const scheme = /^(Bearer|Basic|Token|ApiKey) +/i.exec(value)?.[0] ?? '';
    return scheme + take(name, value.slice(scheme.length));
  };
  /** Secrets within a longer text: in a URL, after `NAME=` or `Name: `, after a flag, or known by their prefix. */
  const inside = (name: string, text: string): string =>
    text
      .replace(
        /(:\/\/[^\s/:@]*:)([^\s/]+)@/g,
        (_, before: string, value: string) => `${before}${take('password', value)}@`,
      )
      .replace(
        /(?<![\w$-]|\$\{)([\w-]+)((?:=|": ?"|: ?)(?:(?<=authorization\W+)[a-z-]{3,10} (?=[^\s-])|Bearer )?|(?<=--[\w-]+) (?!-))([^\s&"]+)/gi,
        (all, key: string, joint: string, value: string) =>
          key +
          joint +
          (isSecretName(key)
            ? take(key, value)
            : value.length < all.length && /[=:]/.test(value)
              ? inside(name, value)
              : value),
      )
      .replace(KNOWN_TOKEN, (value) => take(name, value));
  const eachNamed = <T extends object>(values: T): T =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, named(name, String(value))])) as T;

  if (isRemote(entry)) {
    const oauth = entry.oauth && { oauth: eachNamed(entry.oauth) };
    return { entry: { ...entry, url: inside('url', entry.url), headers: eachNamed(entry.headers), ...oauth }, secrets };
  }
  const args = entry.args.map((arg, index) => {
    const flag = entry.args[index - 1] ?? '';
    return /^--?[\w-]+$/.test(flag) && !arg.startsWith('-') ? named(flag, arg) : inside('argument', arg);
  });
  return { entry: { ...entry, command: inside('argument', entry.command), args, env: eachNamed(entry.env) }, secrets };
}

/** For text that may hold a key which no server was given, such as one pasted into a chat. */
export function withoutKnownTokens(text: string): string {
  return text.replace(KNOWN_TOKEN, '[secret]');
}
