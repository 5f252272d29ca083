import { lazy, memo, Suspense, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import remend from 'remend';
import { t } from '../../shared/i18n';
import { fenceOf, tableOf } from './blocks';
import { CodeBlock } from './CodeBlock';
import { formulaIn, markFormulas } from './formulas';

const Formula = lazy(() => import('./Formula'));

function Link({ href, children }: { href?: unknown; children?: ReactNode }): ReactNode {
  if (typeof href !== 'string' || !/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function Table({ children }: { children?: ReactNode }): ReactNode {
  return (
    <div className="table-box" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its host what the reply says, so it is a link.
  img: ({ src, alt }) => <Link href={src}>{t('chat.image', { name: alt || t('chat.untitled') })}</Link>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? t('chat.done') : t('chat.notDone')} />
  ),
  table: Table,
  code({ children }) {
    const formula = typeof children === 'string' && formulaIn(children);
    return formula ? (
      <Suspense fallback={formula.tex}>
        <Formula {...formula} />
      </Suspense>
    ) : (
      <code>{children}</code>
    );
  },
  pre({ node }) {
    const [code] = node?.children ?? [];
    const [text] = code?.type === 'element' ? code.children : [];
    const language =
      code?.type === 'element' ? /language-(\S+)/.exec(String(code.properties.className))?.[1] : undefined;
    return <CodeBlock code={text?.type === 'text' ? text.value.replace(/\n$/, '') : ''} language={language} />;
  },
};
const FIRST_ROWS: Components = { ...COMPONENTS, table: ({ children }) => children };
const LATER_ROWS: Components = { ...FIRST_ROWS, thead: () => null };
const PLUGINS = [remarkGfm];

interface Props {
  text: string;
  maths: boolean;
  unfinished?: boolean;
}

const Parsed = memo(function Parsed({
  text,
  maths,
  unfinished,
  components = COMPONENTS,
}: Props & { components?: Components }): ReactNode {
  const marked = maths && !/^( {4}|\t)/.test(text) ? markFormulas(text) : text;
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={components}>
      {unfinished ? remend(marked, { katex: false }) : marked}
    </ReactMarkdown>
  );
});

export const Block = memo(function Block(props: Props): ReactNode {
  const fence = fenceOf(props.text);
  if (fence) return <CodeBlock {...fence} />;
  const table = tableOf(props.text);
  if (!table) return <Parsed {...props} />;
  return (
    <Table>
      {table.pieces.map((rows, index) => (
        <Parsed
          key={index}
          text={table.head + rows}
          maths={props.maths}
          components={index === 0 ? FIRST_ROWS : LATER_ROWS}
        />
      ))}
    </Table>
  );
});
