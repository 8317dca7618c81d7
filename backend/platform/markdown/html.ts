import type { RendererRule, Token } from 'markdown-it';
import { urlOf } from './links.js';
import { markdown, textOf } from './parser.js';

const { escapeHtml } = markdown.utils;

function rule(type: string, html: (token: Token, standard: () => string) => string): void {
  const render: RendererRule = (tokens, index, options, _env, renderer) => {
    const token = tokens[index];
    return token ? html(token, () => renderer.renderToken(tokens, index, options)) : '';
  };
  markdown.renderer.rules[type] = render;
}

const labelOf = (image: Token): string => escapeHtml(textOf(image.children ?? []));

rule('own_markup', (token) => token.markup);

rule('heading_open', ({ meta }, standard) =>
  typeof meta?.anchor === 'string' ? `${standard()}<a class="anchor" href="#${meta.anchor}">` : standard(),
);
rule('heading_close', ({ meta }, standard) => (meta?.anchor ? `</a>${standard()}` : standard()));

rule('image', (image) =>
  image.hidden
    ? labelOf(image)
    : `<img src="${escapeHtml(urlOf(image))}" alt="${labelOf(image)}" loading="lazy">`,
);
rule('remote_image', (image) => {
  const url = escapeHtml(urlOf(image));
  const label = labelOf(image) || url;
  return image.hidden ? label : `<a href="${url}" rel="${image.attrGet('rel')}">${label}</a>`;
});

// What scrolls sideways must be reachable by keyboard.
rule('table_open', () => '<div class="table" tabindex="0"><table>\n');
rule('table_close', () => '</table></div>\n');
for (const type of ['fence', 'code_block']) {
  rule(type, ({ meta, content }) => {
    const code = typeof meta?.highlighted === 'string' ? meta.highlighted : escapeHtml(content);
    return `<div class="code-block"><pre tabindex="0"><code>${code}</code></pre></div>\n`;
  });
}

// The Content-Security-Policy allows no style attribute.
for (const type of ['th_open', 'td_open']) {
  rule(type, (cell) => {
    const side = String(cell.attrGet('style') ?? '').replace('text-align:', '');
    return side ? `<${cell.tag} class="align-${side}">` : `<${cell.tag}>`;
  });
}

export const toHtml = (tokens: Token[], breaks: boolean): string =>
  markdown.renderer.render(tokens, { ...markdown.options, breaks }, {});
