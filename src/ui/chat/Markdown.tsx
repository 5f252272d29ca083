import { memo, useState, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import remend from 'remend';
import { CodeBlock } from './CodeBlock';
import { splitBlocks } from './markdown-blocks';

function Link({ href, children }: { href?: unknown; children?: ReactNode }): ReactNode {
  if (typeof href !== 'string' || !/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its host what the reply says, so it is a link.
  img: ({ src, alt }) => <Link href={src}>{`Image: ${alt || 'untitled'}`}</Link>,
  table: ({ children }) => (
    <div className="table-box">
      <table>{children}</table>
    </div>
  ),
  pre({ node }) {
    const [code] = node?.children ?? [];
    const [text] = code?.type === 'element' ? code.children : [];
    const language =
      code?.type === 'element' ? /language-(\S+)/.exec(String(code.properties.className))?.[1] : undefined;
    return <CodeBlock code={text?.type === 'text' ? text.value.replace(/\n$/, '') : ''} language={language} />;
  },
};
const PLUGINS = [remarkGfm];
/** Link and footnote definitions reach across blocks, so a finished reply that has any is drawn in one piece. */
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:\s/m;

const Block = memo(function Block({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});

/** HTML in the text is shown as text. While it streams, only its last blocks are parsed again. */
export function Markdown({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const [split, setSplit] = useState(() => ({ text, ...splitBlocks(text) }));
  if (split.text !== text) setSplit({ text, ...splitBlocks(text, split.settled) });
  const blocks =
    !streaming && DEFINITION.test(text) ? [text] : [...split.settled, streaming ? remend(split.tail) : split.tail];
  return (
    <div className="markdown" dir="auto">
      {blocks.map((block, index) => (
        <Block key={index} text={block} />
      ))}
    </div>
  );
}
