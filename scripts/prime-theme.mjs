// PrimeReact 10's themes declare tokens such as --primary-color, but their rules hold fixed colours. This Vite plugin
// turns those colours back into the tokens, so that one sheet follows both of the palettes in src/ui/styles/tokens.css.
// It also leaves out the components that src/ui does not import, since the first frame waits for the sheet.
import { readdirSync, readFileSync } from 'node:fs';
import postcss from 'postcss';

const TOKENS = Object.entries({
  '--primary-color': ['#f59e0b', '#d97706'],
  '--highlight-text-color': ['#b45309'],
  '--highlight-bg': ['#fffbeb', 'rgba(245, 158, 11, 0.24)'],
  '--surface-card': ['#ffffff'],
  '--surface-section': ['#f9fafb', '#f8f8fa'],
  '--surface-hover': ['#f3f4f6', 'rgba(245, 158, 11, 0.04)', 'rgba(245, 158, 11, 0.16)', 'rgba(255, 255, 255, 0.5)'],
  '--surface-border': ['#e5e7eb', '#f2f2f2'],
  '--input-border': ['#d1d5db', '#b7bcc5', '#9ca3af'],
  '--text-color': ['#4b5563', '#374151'],
  '--text-color-secondary': ['#6b7280'],
  '--danger': ['#ef4444', '#dc2626', '#b91c1c', '#e24c4c', '#ff5757'],
  '--danger-soft': ['rgba(255, 231, 230, 0.7)', 'rgba(239, 68, 68, 0.04)', 'rgba(239, 68, 68, 0.16)'],
  '--maskbg': ['rgba(0, 0, 0, 0.4)'],
});

/** Classes that every component has, or that are not named after their module. */
const SHARED = ['component', 'disabled', 'icon', 'link', 'inline'];
const UNUSED_VARIANT =
  /-(secondary|help|info|success|warn|warning|contrast|raised|filled|striped)\b|::?(before|after)$/;

function importedComponents() {
  const sources = readdirSync('src/ui', { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const text = sources.map((path) => readFileSync(`src/ui/${path}`, 'utf8')).join('');
  return [...text.matchAll(/from 'primereact\/(\w+)'/g)].map(([, name]) => name);
}

function tokenFor(colour, { prop, parent }) {
  if (colour === '#ffffff' && prop === 'color') return 'var(--primary-color-text)';
  const [token] = TOKENS.find(([, colours]) => colours.includes(colour)) ?? [];
  if (!token) throw new Error(`Give ${colour}, in ${parent.selector}, a token in scripts/prime-theme.mjs.`);
  return `var(${token})`;
}

export function primeTheme() {
  return {
    name: 'prime-theme',
    enforce: 'pre',
    transform(css, id) {
      if (!id.endsWith('lara-light-amber/theme.css')) return undefined;
      const used = [...SHARED, ...importedComponents()];
      const isUsed = (selector) =>
        used.includes(/^\.p-([a-z]+)/.exec(selector)?.[1]) &&
        (selector.startsWith('.p-inputswitch') || !UNUSED_VARIANT.test(selector));
      const sheet = postcss.parse(css);
      sheet.walkAtRules((rule) => void (rule.name === 'layer' || rule.remove()));
      sheet.walkRules((rule) => {
        rule.selectors = rule.selectors.filter(isUsed);
        if (rule.selector === '') rule.remove();
      });
      sheet.walkDecls((declaration) => {
        // Focus is shown by an outline, and a floating panel has the one shadow.
        if (/^(box-shadow|outline|font-f|transition)/.test(declaration.prop)) return void declaration.remove();
        declaration.value =
          declaration.prop === 'border-radius'
            ? declaration.value.replace(/^6px$/, 'var(--border-radius)')
            : declaration.value.replace(/#[\da-f]{6}|rgba?\(.*?\)/g, (colour) => tokenFor(colour, declaration));
      });
      return sheet.toString();
    },
  };
}
