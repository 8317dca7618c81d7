// The script of a reading page.
import { runUnder } from '$lib/host';
import { listenToPage } from '$lib/shell/listeners';
import { followLive } from './live';
import { readingPage, started } from './reading-page.svelte';

function followInPlace(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[data-in-place]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void readingPage.go(new URL(link.href));
}

/** In a long sidebar the current page may lie below its edge, and a wide graph begins in its middle. */
function scrollToWhatMatters(): void {
  const link = document.querySelector<HTMLElement>('.rail [aria-current]');
  const rail = link?.closest('.rail');
  if (link && rail && link.offsetTop > rail.clientHeight * 0.8)
    rail.scrollTop = link.offsetTop - rail.clientHeight / 2;
  const graph = document.querySelector('.canvas');
  if (graph) graph.scrollLeft = (graph.scrollWidth - graph.clientWidth) / 2;
}

runUnder(readingPage);
scrollToWhatMatters();

void started.then(() => {
  listenToPage();
  document.addEventListener('click', followInPlace);
  followLive();
  document.documentElement.dataset.hydrated = '';
});
