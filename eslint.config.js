import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const ban = (regex, message) => ({ regex, message });
const ELECTRON = ban(
  '^electron$',
  'Only main, app, page, preload, recovery, window, menu and ipc/ use Electron, so that services run under plain Node.',
);
const NODE = ban('^node:|/electron/', 'The renderer has no Node and no main process.');
const UI = ban('/ui/|^(react|react-dom|primereact|zustand)(/|$)', 'Only src/ui draws.');
const AI = ban(
  '/ai/',
  'Imports run one way: ui → ai → shared, electron → shared, electron/{cli,routines,direct-ports.ts} → ai.',
);
const MCP = ban('^@modelcontextprotocol/', 'The MCP SDK stays behind electron/mcp.');
const OLLAMA = ban('^ollama(/|$)', 'The ollama package stays behind electron/models.');

const WORDED =
  'NewExpression[callee.name=/^(CodedError|WrenchyError|Refusal|Unreadable)$/], CallExpression[callee.name=badInput]';

const UNCODED = {
  selector: `:matches(${WORDED}) > :matches(TemplateLiteral, Literal[value=/ /])`,
  message: 'Give the error a code with msg(), and its words in resources/translations.',
};
const HAND_MADE = {
  selector:
    'JSXOpeningElement[name.name=/^(button|input|select|textarea|table|progress)$/]:not(:has(JSXAttribute[name.name=hidden]))',
  message: 'Controls come from PrimeReact, or from its wrappers in src/ui/common.',
};

const layer = (files, ...patterns) => ({
  files,
  ignores: ['**/*.test.*'],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default typescript.config(
  { ignores: ['out', 'dist', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  {
    files: ['{src,electron,bench}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.*'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/ui/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['{src,electron}/**'],
    ignores: ['**/*.test.*'],
    rules: {
      'no-restricted-syntax': ['error', UNCODED],
    },
  },
  {
    files: ['src/ui/**/*.tsx'],
    // Markdown has tables and ticks of its own.
    ignores: ['src/ui/markdown/**'],
    rules: { 'no-restricted-syntax': ['error', UNCODED, HAND_MADE] },
  },
  layer(['src/ui/**'], ELECTRON, NODE, MCP, OLLAMA),
  layer(['src/ui/apps/host.ts'], ELECTRON, NODE, OLLAMA),
  layer(['src/ai/**'], ELECTRON, NODE, UI, MCP, OLLAMA),
  layer(['src/shared/**'], ELECTRON, NODE, UI, AI, MCP, OLLAMA),
  {
    files: ['src/{ai,shared}/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer', 'fetch'] },
  },
  layer(['electron/**'], ELECTRON, UI, AI, MCP, OLLAMA),
  layer(['electron/{main,app,page,preload,recovery,window,menu}.ts', 'electron/ipc/**'], UI, AI, MCP, OLLAMA),
  layer(['electron/{cli,routines}/**', 'electron/direct-ports.ts'], ELECTRON, UI, MCP, OLLAMA),
  layer(['electron/mcp/**'], ELECTRON, UI, AI, OLLAMA),
  layer(['electron/models/**'], ELECTRON, UI, AI, MCP),
);
