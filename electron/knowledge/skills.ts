/** Skills in the `SKILL.md` folder format. Wrenchy keeps a copy of each, reads its text, and runs nothing in it. */
import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { parse } from 'yaml';
import { badInput, messageOf, WrenchyError } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { isObject } from '../../src/shared/json';
import type { Skill } from '../../src/shared/knowledge';
import { formatBytes } from '../../src/shared/text';
import { isBinaryName } from '../../src/shared/changes';
import { isFolder } from '../system/files';
import { readText } from '../system/text';

const FILE = 'SKILL.md';
const MAX = { skills: 100, files: 1000, bytes: 20e6, listed: 30 };
const NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\p{N}]+(-[\p{Ll}\p{Lo}\p{N}]+)*$/u;

/** `folder` is the name of the skill's folder, which stands in for a missing one. */
export function parseSkill(text: string, folder: string): Skill & { body: string } {
  const fault = (cause: Msg): WrenchyError => badInput(msg('assistant.cannotUsed', { file: FILE, folder, cause }));
  const [, head, body = ''] =
    /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)([^]*)$/.exec(text.replace(/\r\n?/g, '\n')) ?? [];
  if (head === undefined) throw fault(msg('assistant.startNameDescription'));
  let fields: unknown;
  try {
    fields = parse(head.replaceAll('\u00A0', ' '), { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    throw fault(msg('assistant.firstLinesNot', { cause: messageOf(error).split('\n')[0] }));
  }
  const { name = folder, description } = isObject(fields) ? fields : {};
  if (typeof description !== 'string' || !description.trim()) throw fault(msg('assistant.noDescription'));
  const slug = String(name)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  if (!NAME.test(slug)) throw fault(msg('assistant.nameMayUpLetters'));
  return { name: slug, description: description.trim().replace(/\s+/g, ' '), body: body.trim() };
}

const skillAt = (folder: string): ReturnType<typeof parseSkill> =>
  parseSkill(readText(join(folder, FILE)), basename(folder));

/** Without links, which could lead anywhere, and without what is hidden. */
function filesIn(folder: string, found: string[] = []): string[] {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || found.length > MAX.files) continue;
    if (entry.isDirectory()) filesIn(join(folder, entry.name), found);
    else if (entry.isFile()) found.push(join(folder, entry.name));
  }
  return found;
}

const skillsIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => !name.startsWith('.') && existsSync(join(folder, name, FILE)))
    .map((name) => join(folder, name));

export class Skills {
  constructor(private readonly folder: string) {}

  /** One that was spoilt by hand is left out. */
  list(): Skill[] {
    return (isFolder(this.folder) ? skillsIn(this.folder) : []).slice(0, MAX.skills).flatMap((folder) => {
      try {
        return { name: basename(folder), description: skillAt(folder).description };
      } catch {
        return [];
      }
    });
  }

  /** From a skill's folder, or a folder of such folders. All are checked first, and each replaces its namesake. */
  add(path: string): Skill[] {
    const folders = existsSync(join(path, FILE)) ? [path] : isFolder(path) ? skillsIn(path) : [];
    if (folders.length === 0) throw badInput(msg('assistant.noFolderDirectly', { file: FILE, path }));
    const found = folders.map((folder) => {
      const files = filesIn(folder);
      if (files.length > MAX.files || files.reduce((sum, file) => sum + statSync(file).size, 0) > MAX.bytes)
        throw badInput(
          msg('assistant.tooLargeSkill', { name: basename(folder), files: MAX.files, limit: formatBytes(MAX.bytes) }),
        );
      return { ...skillAt(folder), folder, files };
    });
    if (new Set([...this.list(), ...found].map(({ name }) => name)).size > MAX.skills)
      throw badInput(msg('assistant.canMostSkills', { skills: MAX.skills }));
    return found.map(({ name, description, folder, files }) => {
      const [draft, target] = [join(this.folder, `.${name}`), join(this.folder, name)];
      rmSync(draft, { recursive: true, force: true });
      for (const file of new Set([join(folder, FILE), ...files])) {
        const copy = join(draft, relative(folder, file));
        mkdirSync(dirname(copy), { recursive: true });
        cpSync(file, copy, { dereference: true });
      }
      rmSync(target, { recursive: true, force: true });
      renameSync(draft, target);
      return { name, description };
    });
  }

  private folderOf(name: string): string {
    if (this.list().some((skill) => skill.name === name)) return join(this.folder, name);
    throw badInput(msg('assistant.noSkillCalled', { name }));
  }

  remove(name: string): void {
    rmSync(this.folderOf(name), { recursive: true });
  }

  /** Its instructions, or one of its other files. */
  read(name: string, file?: string): string {
    const folder = realpathSync(this.folderOf(name));
    if (!file || file === FILE) return skillAt(folder).body;
    const texts = filesIn(folder).filter((path) => !isBinaryName(path));
    if (texts.includes(resolve(folder, file))) return readText(resolve(folder, file));
    const names = texts.slice(0, MAX.listed).map((path) => relative(folder, path).replaceAll(sep, '/'));
    throw badInput(msg('assistant.skillNoTextFile', { file, names: names.join(', ') }));
  }
}
