import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { english } from '../../shared/i18n';
import { ToolNames } from '../tools/names';
import { checkCall } from '../tools/check-call';
import { NOISE, THINKING, THINKING_ENDS } from './markers';
import { ReplyParser } from './reply-parser';

const fixture = (name) => readFileSync(new URL(`../../../tests/fixtures/tool-calls/${name}`, import.meta.url), 'utf8');
const cases = fixture('cases.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const names = new ToolNames(JSON.parse(fixture('tools.json')).map((tool) => ({ ...tool, server: 'test' })));
const SEEDED = { seed: 20_261, numRuns: 400 };

function read(chunks, cutOff = false) {
  const parser = new ReplyParser(names);
  const pieces = [chunks].flat().flatMap((chunk) => parser.push(chunk));
  const end = parser.end(cutOff);
  const seen = { text: '', thinking: '' };
  for (const piece of [...pieces, ...end.pieces]) {
    if (piece.type === 'rethink') Object.assign(seen, { thinking: seen.text, text: '' });
    else seen[piece.type] += piece.text;
  }
  const checked = end.attempts.map((attempt) => checkCall(attempt, names));
  const calls = checked
    .filter((call) => !call.fault)
    .map((call) => ({ name: call.tool.name, arguments: call.arguments }));
  return {
    ...seen,
    examples: end.examples.map(({ name }) => name),
    calls,
    faults: checked.flatMap((call) => (call.fault ? english(call.fault) : [])),
    outcome: calls.length ? 'calls' : checked.length ? 'reject' : 'text',
  };
}

const cutAt = (text, cuts) =>
  [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b)].map((at, i, all) =>
    text.slice(at, all[i + 1]),
  );
const weather = (values) => [{ name: 'get_weather', arguments: values }];

describe('replies as models write them', () => {
  test.each(cases)('$id', ({ reply, expect: expected }) => {
    expect(read(reply)).toMatchObject(expected);
    expect(read(reply.split(''))).toEqual(read(reply));
  });

  test('ordinary answers come through unchanged', () => {
    const plain = cases.filter(({ family }) => family === 'negative');
    expect(plain.map(({ reply }) => read(reply).text)).toEqual(plain.map(({ reply }) => reply));
  });

  test('no call markup is shown as text', () => {
    for (const { reply } of cases.filter((item) => item.expect.outcome !== 'text'))
      expect(read(reply).text).not.toMatch(/[{}<]|```/);
  });
});

describe('the same quirks, mixed differently', () => {
  test.each([
    'analysisThey want weather.assistantcommentary to=functions.get_weather json{"city":"Oslo","days":2}',
    '<|start|>assistant to=functions.get_weather<|channel|>commentary json<|message|>{"city":"Oslo","days":"2"}<|call|>',
    'to=functions.get_weatherjson{"city":"Oslo","days":2}',
    'call:get_weather{city:Oslo,days:2}',
    'call:get_weather{city:<|"|>Oslo<|"|>,days:2}',
    'get_weather{"city": "Oslo", "days": 2}',
    'get_weather(city="Oslo", days=2)',
    '<tool_call>[{"name": "getWeather", "arguments": {"City": "Oslo", "days": 2.0}}]</tool_call>',
    '<tool_call>get_weather("Oslo", days=2)</tool_call>',
    '<tool_call>\n```json\n{"name": "get_weather", "arguments": "{\\"city\\": \\"Oslo\\", \\"days\\": 2}"}\n```\n</tool_call>',
    '<tool_call>get_weather<arg_key>city</arg_key><arg_value>Oslo</arg_value><arg_key>days</arg_key><arg_value>2</arg_value>',
    '```tool_code\nprint(default_api.get_weather(city="Oslo", days=2, unit=None))\n```',
    '```xml\n<tool_call>{name: "get-weather", arguments: {city: "Oslo", days: 2}}</tool_call>\n```',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>get_weather<｜tool▁sep｜>{"city":"Oslo","days":2}<｜tool▁call▁end｜>',
    '<function=get_weather>\n<parameter=city>\nOslo\n<parameter=days>\n2\n</function>',
    '<invoke name="get_weather"><parameter name="city">Oslo</parameter><parameter name="days">2</parameter></invoke>',
    'A stray { and then {"action": {"tool": "get_weather", "serverId": "test", "arguments": {"city": "Oslo", "days": 2}}}',
    '{"type": "function", "function": {"name": "test.get_weather", "parameters": {"city": "Oslo", "days": 2}}}',
    '```python\nprint(1)\n```\n{"tool": "get_weather", "city": "Oslo", "days": 2}',
    '[TOOL_CALLS]get_weather[CALL_ID]a1b2[ARGS]{"city": "Oslo", "days": 2}\n[TOOL_RESULTS]sunny\n[TOOL_CALLS]get_time[ARGS]{}',
  ])('%s', (reply) => {
    expect(read(reply)).toMatchObject({ calls: weather({ city: 'Oslo', days: 2 }), faults: [] });
    expect(read(reply.split(''))).toEqual(read(reply));
  });

  test.each([
    [
      'one item for a list',
      'search_files(path=".", pattern="*", excludePatterns="tmp")',
      { path: '.', pattern: '*', excludePatterns: ['tmp'] },
    ],
    [
      'digits that a number would lose',
      '{"name": "lookup_order", "arguments": {"order_id": 00123456789012345678}}',
      { order_id: '00123456789012345678' },
    ],
    [
      'a path that ends in a backslash',
      '{"name": "list_directory", "arguments": {"path": "C:\\Users\\new\\"}}',
      { path: 'C:\\Users\\new\\' },
    ],
    [
      'a closing tag in a value',
      '<function=lookup_order><parameter=order_id>a</parameter> b</parameter></function>',
      { order_id: 'a</parameter> b' },
    ],
  ])('%s', (_, reply, values) => expect(read(reply).calls[0].arguments).toEqual(values));

  test.each([
    ['<tool_call>[]</tool_call>', 'text'],
    ['Models write <tool_call> before a call.', 'text'],
    ['<think>Maybe {"name": "get_time", "arguments": {}}', 'text'],
    ['<think>Maybe <tool_call>get_time</tool_call> or maybe not', 'text'],
    ['~~~js\n{"name": "get_time", "arguments": {}}\n~~~', 'text'],
    ['<tool_call>', 'reject'],
    ['<tool_call>{"name": "get_wether", "arguments": {"city": "Oslo"}}</tool_call>', 'reject'],
    ['<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo", "days": 1', 'reject'],
    ['[get_weather(city="Os', 'reject'],
    ['```json\n{"tool": "write_file", "arguments": {"path": "a", "content": "b', 'reject'],
  ])('%s is %s', (reply, outcome) => expect(read(reply).outcome).toBe(outcome));
});

test('a call that the length limit ended before its closing tag never runs', () => {
  const reply = '<tool_call>\n<function=get_weather>\n<parameter=city>\nOslo\n</parameter>\n';
  expect(read(reply).calls).toEqual(weather({ city: 'Oslo' }));
  expect(read(reply, true).outcome).toBe('reject');
  expect(read(`${reply}</function>\n</tool_call>`, true).outcome).toBe('calls');
});

test('a rejected call names the exact fault and the signature', () => {
  expect(read('{"tool": "get_weather", "arguments": {"days": "soon", "rain": 1}}').faults).toEqual([
    'The required value "city" is missing. days: Expected "integer", got "string". There is no parameter "rain". ' +
      'Call it as get_weather(city: string, unit?: "celsius" | "fahrenheit", days?: integer).',
  ]);
});

describe('backslashes that JSON does not allow', () => {
  const valueOf = (written) => {
    const reply = `{"name": "write_file", "arguments": {"path": "a", "content": "${written}"}}`;
    expect(read(reply.split(''))).toEqual(read(reply));
    return read(reply).calls[0]?.arguments.content;
  };

  test.each([
    [String.raw`import re\nr = re.compile(\"\d+\")\n\tgo()\n`, 'import re\nr = re.compile("\\d+")\n\tgo()\n'],
    [String.raw`^\bcat\b\s*$\nnext`, '^\\bcat\\b\\s*$\nnext'],
    [String.raw`digits\n\d\nend`, 'digits\n\\d\nend'],
    [String.raw`first\nuse \d here\nlast`, 'first\nuse \\d here\nlast'],
    [String.raw`\section{A}\n\frac{1}{2} caf\u00e9`, '\\section{A}\n\\frac{1}{2} café'],
    [String.raw`if x:\nreturn '\w'`, "if x:\nreturn '\\w'"],
    [String.raw`Saved in C:\new\dir\nAll fine.`, 'Saved in C:\\new\\dir\nAll fine.'],
    [String.raw`C:\Work\nD:\Data\n`, 'C:\\Work\nD:\\Data\n'],
  ])('%s keeps its line breaks', (written, value) => expect(valueOf(written)).toBe(value));

  test.each([
    'C:\\new\\dir',
    'c:\\temp\\My notes\\n1.txt',
    '\\\\server\\share\\new',
    '..\\new\\data',
    '%APPDATA%\\npm\\cache',
    'docs\\new\\data (2).txt',
    'src\\tests\\*.ts',
    'reports\\2024\\',
    'copy C:\\new C:\\Program Files\\nodejs\\',
  ])('%s is a path', (path) => expect(valueOf(path)).toBe(path));
});

describe('a call that is shown, and one that is made', () => {
  const CALL = '{"name": "get_weather", "arguments": {"city": "Oslo"}}';
  const FENCED = `\`\`\`json\n${CALL}\n\`\`\``;
  const LONG = 'A client and a server exchange small messages, each of which names one tool. '.repeat(2);

  test.each([
    `You could call it like this:\n\n${FENCED}\n\nThat returns the forecast.`,
    `Şöyle çağırabilirsin:\n${CALL}\nBu, hava durumunu verir.`,
    `可以这样调用：\n${FENCED}\n它会返回天气。`,
    `A request such as ${CALL} asks for the weather.`,
    `A request looks like ${CALL}.`,
    `${CALL} is what a request looks like.`,
    `Either:\n${FENCED}\nor:\n${FENCED}`,
    `## Example\n${FENCED}\nThe server answers in a <tool_response> tag.`,
    `${LONG}\n\n${FENCED}\n\n${LONG}`,
    'In Python style:\n[get_weather(city="Oslo")]\nThe brackets make a list.',
    `Qwen writes <tool_call>${CALL}</tool_call> when it wants the weather.`,
  ])('shown: %j', (reply) => {
    expect(read(reply)).toMatchObject({ text: reply, outcome: 'text' });
    expect(read(reply).examples[0]).toBe('get_weather');
    expect(read(reply.split(''))).toEqual(read(reply));
  });

  test.each([
    [`I'll check:\n${FENCED}`, 1],
    [`I'll check:\n${FENCED}\nResult: sunny\nIt is sunny.`, 1],
    [`I'll check:\n${CALL}\n<tool_response>sunny</tool_response>\nIt is sunny.`, 1],
    [`I'll check:\n${FENCED}\n\`\`\`json\n{"sky": "clear"}\n\`\`\`\nIt is sunny.`, 1],
    [`Let me check.\n${CALL}\nIt is sunny in Oslo. Enjoy it!`, 1],
    [`${FENCED}\nIt is sunny in Oslo.`, 1],
    [`I'll check:\n<tool_call>${CALL}</tool_call>\nIt is sunny.`, 1],
    [`First:\n${FENCED}\nThen again:\n${FENCED}`, 2],
  ])('made: %j', (reply, count) => {
    expect(read(reply)).toMatchObject({ calls: Array(count).fill(weather({ city: 'Oslo' })[0]), examples: [] });
    expect(read(reply).text).not.toMatch(/sunny|\{/);
    expect(read(reply.split(''))).toEqual(read(reply));
  });

  test('an example stays text when a real call follows it', () => {
    const shown = `It goes like this:\n${FENCED}\nNow the time.\n`;
    expect(read(`${shown}<tool_call>get_time</tool_call>`)).toMatchObject({
      text: shown,
      calls: [{ name: 'get_time', arguments: {} }],
    });
  });
});

describe('markers that a reply only mentions', () => {
  test.each([
    'Some models open with <think> and reason there.',
    'The thought ends at </think>, and the answer follows.',
    'The closing tag is </think>',
    '<think> is a tag, and </think> closes it.',
    'They write <think>their notes</think>\nand go on.',
    'It looks like this:\n<think>\nNotes.\n</think>\nThe answer.',
    '- **<think>** opens\n- **</think>** closes',
    '模型用<think>开始，用</think>结束。',
    'ChatML ends a turn with <|im_end|>, and Gemma with <end_of_turn>.',
    'A call stands between <tool_call> and </tool_call>.',
    'DeepSeek opens with <｜tool▁calls▁begin｜> and Qwen with <function=name> tags.',
    'The outline is:\n{"name": "get_weather", "arguments": {...}}\nFill in the city.',
  ])('%j', (reply) => {
    expect(read(reply)).toMatchObject({ text: reply, thinking: '', outcome: 'text' });
    expect(read(reply.split(''))).toEqual(read(reply));
  });

  test.each([
    ['<think>Hm.</think>It is <think> that opens it.', 'Hm.', 'It is <think> that opens it.'],
    ['They ask about <think> tags.\n</think>\nYes.', 'They ask about <think> tags.\n', '\nYes.'],
    ['So it is 4</think>Four.<|im_end|>', 'So it is 4', 'Four.'],
    ['Sure.\n<think>Hm.</think>Four. <|im_end|>', 'Hm.', 'Sure.\nFour. '],
  ])('%j still has a thought', (reply, thinking, text) => expect(read(reply)).toMatchObject({ thinking, text }));
});

describe('properties', () => {
  const fragments = [
    '{',
    '}',
    '[',
    ']',
    '"',
    '\\',
    '`',
    '```',
    '\n',
    ' ',
    ':',
    ',',
    '<tool_call>',
    '</tool_call>',
    '<think>',
    '</think>',
    'get_time',
    '(',
    ')',
    '"tool"',
    'call:',
    '<function=',
    '>',
    '<|im_end|>',
    '<tool_response>',
    '\nResult:',
    'Like this:',
    'a word ',
    ' and so on',
    'Done.',
    '...',
    '\\d',
    '\\n',
    'C:\\',
    '{"name": "get_time", "arguments": {}}',
    '{"name": "write_file", "arguments": {"path": "a", "content": "',
    '"}}',
  ];
  const soup = fc
    .array(fc.oneof(fc.constantFrom(...fragments), fc.constantFrom(...cases.map(({ reply }) => reply))), {
      maxLength: 12,
    })
    .map((parts) => parts.join(''));

  test('where the chunks break changes nothing', () => {
    fc.assert(
      fc.property(
        soup,
        fc.array(fc.nat(), { maxLength: 30 }),
        (reply, cuts) => void expect(read(cutAt(reply, cuts))).toEqual(read(reply)),
      ),
      SEEDED,
    );
  });

  test('a reply without a call or a thought loses no character', () => {
    const marker = fc.constantFrom(...Object.keys(THINKING), ...THINKING_ENDS, ...NOISE, '<tool_call>', '[TOOL_CALLS]');
    const sentence = fc
      .tuple(
        fc.constantFrom('It writes #', 'Er nutzt "#"', 'Yazar (#)'),
        marker,
        fc.constantFrom('.', ' here.', ', so.'),
      )
      .map(([words, name, end]) => words.replace('#', name) + end);
    fc.assert(
      fc.property(fc.array(sentence), fc.constantFrom(' ', '\n'), fc.array(fc.nat()), (sentences, gap, cuts) => {
        const reply = sentences.join(gap);
        expect(read(cutAt(reply, cuts))).toMatchObject({ text: reply, thinking: '', outcome: 'text' });
      }),
      SEEDED,
    );
  });

  test('an unescaped regular expression leaves the lines around it as they are', () => {
    const line = fc.constantFrom('import re', '', '\tx = "a"', 'print(f("b"))', 'C:\\new', 'if x:', 'é');
    fc.assert(
      fc.property(fc.array(line), fc.array(line), fc.array(fc.nat()), (above, below, cuts) => {
        const lines = [...above, 'm = find("@+")', ...below].join('\n');
        const reply = JSON.stringify({ name: 'write_file', arguments: { path: 'a', content: lines } });
        const [call] = read(cutAt(reply.replace('@', '\\d'), cuts)).calls;
        expect(call.arguments.content).toBe(lines.replace('@', '\\d'));
      }),
      SEEDED,
    );
  });

  test('any text survives as an argument', () => {
    const text = fc.oneof(soup, fc.string({ unit: 'grapheme' }));
    fc.assert(
      fc.property(
        text,
        fc.constantFrom(['', ''], ['<tool_call>', '</tool_call>'], ['```json\n', '\n```']),
        (content, [before, after]) => {
          const call = { name: 'write_file', arguments: { path: 'a', content } };
          expect(read(before + JSON.stringify(call) + after).calls).toEqual([call]);
        },
      ),
      SEEDED,
    );
  });

  test('a reply cut off anywhere runs whole calls or none', () => {
    for (const { reply, expect: expected } of cases.filter((item) => item.expect.outcome === 'calls')) {
      for (let end = 0; end < reply.length; end++) {
        const { calls } = read(reply.slice(0, end), true);
        expect(calls, reply.slice(0, end)).toEqual(expected.calls.slice(0, calls.length));
      }
    }
  });

  test.each([
    '{',
    '[',
    '{"a":',
    '["',
    '`',
    '` ``',
    '<tool_call> ',
    '[get_time(',
    'a word ',
    '<think>x',
    'a </think> ',
    'a [get_time()] ',
  ])('the work on %j repeated grows linearly', (unit) => {
    // Counted in characters looked at, not in time.
    const work = (repeats, wrap) => {
      const { charAt, startsWith } = String.prototype;
      let looks = 0;
      String.prototype.charAt = function (index) {
        return (looks++, charAt.call(this, index));
      };
      String.prototype.startsWith = function (...args) {
        return (looks++, startsWith.apply(this, args));
      };
      try {
        read(wrap(unit.repeat(repeats)).match(/[^]{1,16}/g));
      } finally {
        Object.assign(String.prototype, { charAt, startsWith });
      }
      return looks + 1000;
    };
    for (const wrap of [
      (text) => text,
      (text) => JSON.stringify({ tool: 'write_file', arguments: { content: text } }),
    ]) {
      expect(work(2400, wrap) / work(600, wrap)).toBeLessThan(8);
    }
  });
});
