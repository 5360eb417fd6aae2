/** Finished SVG or HTML. A plain string is always text, so users' labels cannot become markup. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | undefined | false | readonly Content[];

export type MarkupAttributes = Record<string, string | number | undefined>;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function element(name: string, attributes: MarkupAttributes, ...content: Content[]): Markup {
  const pairs = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    return ` ${key}="${typeof value === 'number' ? coordinate(value) : escapeText(value)}"`;
  });
  return { markup: `<${name}${pairs.join('')}>${render(content)}</${name}>` };
}

export function line(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  style: MarkupAttributes,
): Markup {
  return element('line', { x1, y1, x2, y2, ...style });
}

/** A length in pixels, no finer than can be seen. */
export function coordinate(value: number): number {
  return Math.round(value * 10) / 10;
}

function render(content: Content): string {
  if (!content) return '';
  if (typeof content === 'string') return escapeText(content);
  return 'markup' in content ? content.markup : content.map(render).join('');
}

function escapeText(text: string): string {
  // One control character or half a surrogate pair would make a whole SVG file unreadable.
  return text
    .replace(/[&<>"]/g, (character) => ESCAPES[character])
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, (character) =>
      /\s/.test(character) ? ' ' : '\ufffd',
    );
}
