import { Idiomorph } from 'idiomorph';
import { all, living, sources } from './parts';

/** What a reader has opened, ticked or typed is theirs. The boxes of a task list are its writer's. */
const isReaders = (attribute: string, element: Element): boolean =>
  (/^(open|checked|selected)$/.test(attribute) && !element.matches(':disabled')) ||
  (attribute === 'value' && !element.matches('[type=hidden], button'));

function mayChange(shown: Element, next: Node): boolean {
  if (!(next instanceof Element)) return true;
  if (living.has(shown)) shown.setAttribute('data-props', next.getAttribute('data-props') ?? '');
  if (living.has(shown) || (sources.has(shown) && sources.get(shown) === next.outerHTML)) return false;
  sources.delete(shown);
  return true;
}

/** Changes the page where a newer rendering differs. Islands keep their state, and get their new props. */
export function showInPlace(next: Document): void {
  for (const island of all('[data-island]', next)) island.replaceChildren();
  Idiomorph.morph(document.body.firstElementChild as Element, next.body.firstElementChild, {
    callbacks: {
      beforeNodeMorphed: mayChange,
      beforeAttributeUpdated: (name, element) => !isReaders(name, element),
    },
  });
  document.title = next.title;
}
