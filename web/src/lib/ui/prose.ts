// What a script adds to a rendered text.
import { copy } from '$lib/clipboard';
import { t } from '$lib/i18n';

function addCopyButtons(prose: HTMLElement): void {
  for (const pre of prose.querySelectorAll('.code-block > pre:only-child')) {
    const button = document.createElement('button');
    Object.assign(button, { type: 'button', className: 'button small', ariaLive: 'polite' });
    button.textContent = t('site:copy');
    button.onclick = () => copy(pre.textContent.replace(/\n$/, ''), button, pre);
    pre.after(button);
  }
}

const TALLEST_PICTURE = 1000;

/** A screenshot of a whole page would push the replies far out of sight. */
function foldTallPictures(prose: HTMLElement): void {
  if (!prose.matches('.compact')) return;
  for (const picture of prose.querySelectorAll('img')) {
    if (picture.complete) fold(picture);
    else picture.onload = () => fold(picture);
  }
}

function fold(picture: HTMLImageElement): void {
  if (picture.height <= TALLEST_PICTURE) return;
  // With its width fixed, a lower height cuts it off and does not shrink it.
  picture.setAttribute('width', String(picture.width));
  const button = document.createElement('button');
  Object.assign(button, { type: 'button', className: 'button small unfold' });
  const toggle = (): void => {
    button.textContent = t(picture.classList.toggle('folded') ? 'site:picture.unfold' : 'site:picture.fold');
  };
  toggle();
  button.onclick = () => {
    toggle();
    if (picture.matches('.folded')) button.scrollIntoView({ block: 'nearest' });
  };
  (picture.closest('a') ?? picture).after(button);
}

function addDiagrams(prose: HTMLElement): void {
  if (!prose.querySelector('.diagram > pre')) return;
  const title = t('site:diagram');
  void import('./diagrams').then(({ drawDiagrams }) => drawDiagrams(prose, title));
}

export function enliven(prose: HTMLElement): void {
  addCopyButtons(prose);
  addDiagrams(prose);
  foldTallPictures(prose);
}
