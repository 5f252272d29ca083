import { memo, useState, type ReactNode } from 'react';
import { Boundary } from '../common/Boundary';
import { Block } from './Block';
import { splitBlocks, withDefinitions, type Blocks } from './blocks';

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
  const all = [...split.settled, ...split.open];
  const blocks = streaming ? all : withDefinitions(all);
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
export function Markdown(props: Props): ReactNode {
  return (
    <div className="markdown" dir="auto">
      <Boundary fallback={<p className="unparsed">{props.text}</p>}>
        <Rendered {...props} />
      </Boundary>
    </div>
  );
}
