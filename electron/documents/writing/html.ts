import { escapeUTF8 } from 'entities';
import { Parser, Renderer, type MarkedToken, type Tokens } from 'marked';
import { CHART_SIZE, chartSvg } from '../../../src/shared/chart-svg';
import {
  alignmentsOf,
  chartIn,
  isLineBreak,
  startsRightToLeft,
  isWebAddress,
  MARKDOWN,
  plainText,
  titleOf,
} from './tokens';

export const STYLE = `
  .page { color: #1f1e1b; font-size: 14px; line-height: 1.5; overflow-wrap: break-word; }
  h1, h2, h3, h4, h5, h6 { margin: 20px 0 8px; font-weight: 700; line-height: 1.25; break-after: avoid; }
  h1 { font-size: 25px; margin-top: 0; } h2 { font-size: 19px; } h3, h4, h5, h6 { font-size: 15px; }
  p, ul, ol, pre, blockquote { margin: 0 0 12px; }
  li ul, li ol { margin: 0; }
  table { width: 100%; margin: 4px 0 16px; border-collapse: collapse; font-size: 13px; }
  tr { break-inside: avoid; }
  th, td { padding: 5px 8px; border-bottom: 1px solid #d9d6cf; vertical-align: top; }
  th { background: #f1efea; font-weight: 700; }
  blockquote { padding-left: 14px; border-left: 3px solid #d9d6cf; color: #55524b; }
  pre { padding: 10px; background: #f6f5f2; white-space: pre-wrap; }
  pre, code { font-family: 'Noto Sans Mono', monospace; font-size: 12px; }
  img { display: block; max-width: 100%; height: auto; margin: 0 0 12px; break-inside: avoid; }
  a { color: #1f5fa8; }`;

const directed = (html: string, text: string): string =>
  startsRightToLeft(text) ? html.replace('>', ' dir="rtl">') : html;

/** Nothing in the text can run, or load anything. */
class PageRenderer extends Renderer {
  override html(token: Tokens.HTML | Tokens.Tag): string {
    if (isLineBreak(token)) return '<br>';
    return token.block ? `<p>${escapeUTF8(token.text)}</p>` : escapeUTF8(token.text);
  }

  override text(token: Tokens.Text | Tokens.Escape): string {
    return 'tokens' in token && token.tokens ? super.text(token) : escapeUTF8(plainText(token));
  }

  override image({ text }: Tokens.Image): string {
    return escapeUTF8(text);
  }

  override link(token: Tokens.Link): string {
    return isWebAddress(token.href) ? super.link(token) : this.parser.parseInline(token.tokens);
  }

  override checkbox({ checked }: Tokens.Checkbox): string {
    return checked ? '[x] ' : '[ ] ';
  }

  override paragraph(token: Tokens.Paragraph): string {
    return directed(super.paragraph(token), token.text);
  }

  override heading(token: Tokens.Heading): string {
    return directed(super.heading(token), token.text);
  }

  override list(token: Tokens.List): string {
    return directed(super.list(token), plainText(token));
  }

  override code(token: Tokens.Code): string {
    const chart = chartIn(token);
    if (!chart) return super.code(token);
    const source = `data:image/svg+xml;base64,${Buffer.from(chartSvg(chart)).toString('base64')}`;
    return `<img alt="${escapeUTF8(chart.title ?? '')}" width="${CHART_SIZE.width}" src="${source}">`;
  }

  override table(token: Tokens.Table): string {
    const alignments = alignmentsOf(token);
    const rowOf = (cells: Tokens.TableCell[], tag: string): string =>
      `<tr>${cells.map(({ tokens }, at) => `<${tag} style="text-align: ${alignments[at]}">${this.parser.parseInline(tokens)}</${tag}>`).join('')}</tr>`;
    return `<table><thead>${rowOf(token.header, 'th')}</thead><tbody>${token.rows.map((cells) => rowOf(cells, 'td')).join('')}</tbody></table>`;
  }
}

export const bodyOf = (tokens: MarkedToken[]): string =>
  `<div class="page">${Parser.parse(tokens, { ...MARKDOWN, renderer: new PageRenderer() })}</div>`;

export const pageOf = (name: string, tokens: MarkedToken[]): string => `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeUTF8(titleOf(name, tokens))}</title>
<style>
  body { max-width: 720px; margin: 40px auto; padding: 0 20px; font-family: system-ui, sans-serif; }${STYLE}
</style>
</head>
<body>${bodyOf(tokens)}</body>
</html>
`;
