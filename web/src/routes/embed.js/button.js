// Runs in a product's own page. Styles are set as properties, which any Content-Security-Policy allows.
/** @param {{ panel: string, origins: string[], colour: string, words: Record<string, string> }} site */
export function addHelpButton({ panel, origins, colour, words }) {
  if (!origins.includes(location.origin)) return console.warn(words.unlisted, location.origin);
  const script = document.currentScript;
  const host = document.createElement('stoa-help');
  const root = host.attachShadow({ mode: 'open' });
  const button = root.appendChild(document.createElement('button'));
  const frame = document.createElement('iframe');
  const floating = 'position:fixed;z-index:2147483000;right:16px;box-shadow:0 4px 24px #0004;';
  button.style.cssText = `${floating}bottom:16px;height:44px;padding:0 20px;border:0;border-radius:22px;background:${colour};color:#fff;font:600 15px system-ui,sans-serif;cursor:pointer`;
  frame.style.cssText = `${floating}bottom:72px;width:min(420px,100% - 32px);height:min(640px,100% - 88px);border:0;border-radius:12px`;
  frame.title = words.help;

  /** @param {boolean} open */
  const show = (open) => {
    button.textContent = open ? words.close : words.help;
    button.setAttribute('aria-expanded', String(open));
    frame.hidden = !open;
    if (!open || frame.src) return;
    // Read as late as this, so that the page can set its version after loading.
    const report = [...(script?.attributes ?? [])].filter(({ name }) => name.startsWith('data-'));
    const fields = new URLSearchParams(report.map(({ name, value }) => [name.slice(5), value]));
    frame.src = `${panel}&${new URLSearchParams({ report: String(fields) })}`;
    root.append(frame);
  };
  show(false);
  button.onclick = () => show(Boolean(frame.hidden));
  addEventListener('keydown', ({ key }) => key === 'Escape' && show(false));
  addEventListener('message', ({ source, data }) => {
    if (source !== frame.contentWindow || data !== 'stoa-help:close') return;
    show(false);
    button.focus();
  });
  if (document.body) document.body.append(host);
  else addEventListener('DOMContentLoaded', () => document.body.append(host));
}
