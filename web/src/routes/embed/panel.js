// Keys that are pressed in a frame never reach the page around it.
addEventListener('keydown', ({ key, isComposing }) => {
  if (key === 'Escape' && !isComposing) parent.postMessage('stoa-help:close', '*');
});
