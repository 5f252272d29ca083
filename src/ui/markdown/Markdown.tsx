import { Component, memo, useState, type ReactNode } from 'react';
import { Block } from './Block';
import { splitBlocks, type Blocks } from './blocks';

/** Link and footnote definitions reach across blocks, so a finished reply that has any is drawn in one piece. */
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:\s/m;
const GROUP_BLOCKS = 16;

interface Props {
  text: string;
  streaming: boolean;
  maths: boolean;
}

interface GroupProps {
  blocks: string[];
  maths: boolean;
  /** Its last block is still being written. */
  unfinished: boolean;
}

/** React and the browser pass over a group that is complete in one step. */
const Group = memo(
  function Group({ blocks, maths, unfinished }: GroupProps): ReactNode {
    return (
      <div className="blocks">
        {blocks.map((block, index) => (
          <Block key={index} text={block} maths={maths} unfinished={unfinished && index === blocks.length - 1} />
        ))}
      </div>
    );
  },
  (old, now) =>
    old.unfinished === now.unfinished &&
    old.maths === now.maths &&
    old.blocks.length === now.blocks.length &&
    old.blocks.every((block, index) => block === now.blocks[index]),
);

function Rendered({ text, streaming, maths }: Props): ReactNode {
  const [split, setSplit] = useState<Blocks & { text: string }>(() => ({ text, ...splitBlocks(text) }));
  if (split.text !== text) setSplit({ text, ...splitBlocks(text, text.startsWith(split.text) ? split : undefined) });
  if (split.unparsed) return <p className="unparsed">{text}</p>;
  const blocks = !streaming && DEFINITION.test(text) ? [text] : [...split.settled, ...split.open];
  const groups = Math.ceil(blocks.length / GROUP_BLOCKS);
  return Array.from({ length: groups }, (_, index) => (
    <Group
      key={index}
      blocks={blocks.slice(index * GROUP_BLOCKS, (index + 1) * GROUP_BLOCKS)}
      maths={maths}
      unfinished={streaming && index === groups - 1}
    />
  ));
}

/** HTML in the text is shown as text, and so is Markdown that a parser fails on. */
export class Markdown extends Component<Props, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return (
      <div className="markdown" dir="auto">
        {this.state.failed ? <p className="unparsed">{this.props.text}</p> : <Rendered {...this.props} />}
      </div>
    );
  }
}
