type Rgb = number[];

const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
// The --surface and --sunken of tokens.css, and the contrast that accent text keeps against them.
const LIGHT = { surface: WHITE, sunken: [244, 242, 238], ink: BLACK, tint: 0.09, readable: 5.4 };
const DARK = { surface: [25, 25, 28], sunken: [34, 34, 38], ink: WHITE, tint: 0.2, readable: 6 };

const toRgb = (hex: string): Rgb => [0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16));
const toHex = (colour: Rgb): string =>
  `#${colour.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
const mix = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((part, index) => Math.round(part + ((to[index] ?? 0) - part) * share));

function luminance(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = colour
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The colour, moved towards the ink only as far as it takes to stand out from the backgrounds. */
function standOut(colour: Rgb, ink: Rgb, backgrounds: Rgb[], ratio: number): Rgb {
  for (let share = 0; share < 1; share += 0.02) {
    const moved = mix(colour, ink, share);
    if (backgrounds.every((background) => contrast(moved, background) >= ratio)) return moved;
  }
  return ink;
}

function accentTokens(brand: Rgb, { surface, sunken, ink, tint, readable }: typeof LIGHT): string {
  const fill = standOut(brand, ink, [surface], 1.8);
  const onFill = contrast(fill, WHITE) >= 4.55 ? WHITE : BLACK;
  const soft = mix(surface, fill, tint);
  const tokens = {
    accent: fill,
    'accent-hover': mix(fill, onFill === WHITE ? BLACK : WHITE, 0.12),
    'on-accent': onFill,
    'accent-soft': soft,
    'accent-text': standOut(brand, ink, [sunken, soft], readable),
  };
  const declarations = Object.entries(tokens).map(([name, colour]) => `--${name}:${toHex(colour)}`);
  return `:root{${declarations.join(';')}}`;
}

/** The accent tokens for a colour of six hex digits, readable in light and dark whatever the colour. */
export const themeStylesheet = (hex: string): string =>
  `${accentTokens(toRgb(hex), LIGHT)}@media (prefers-color-scheme:dark){${accentTokens(toRgb(hex), DARK)}}`;
