import { expect, test } from 'vitest';
import { Conversation } from './conversation';

const say = (role, content) => ({ role, content });
const reply = (content, promptTokens) => ({ message: say('assistant', content), promptTokens, written: 10 });
const opening = [say('system', 'Rules. '.repeat(500)), say('user', 'Hello')];

test('a request that only appends reads only what is new', () => {
  const conversation = new Conversation();
  expect(conversation.add({ messages: opening }, reply('Hi', 1000)).read).toBe(1000);
  const messages = [...opening, say('assistant', 'Hi'), say('user', 'More')];
  expect(conversation.add({ messages }, reply('Yes', 1040))).toMatchObject({
    read: 30,
    kept: 3,
    dropped: 0,
    appended: [{ role: 'user', text: 'More' }],
  });
});

test('a request that differs early is read again', () => {
  const conversation = new Conversation();
  conversation.add({ messages: opening }, reply('Hi', 1000));
  const next = conversation.add(
    { messages: [say('system', `New. ${opening[0].content}`), opening[1]] },
    reply('', 1002),
  );
  expect(next.read).toBeGreaterThan(990);
  expect(next).toMatchObject({ kept: 0, dropped: 2 });
});
