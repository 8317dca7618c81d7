import { expect, onTestFinished, test } from 'vitest';
import { aBug, startSite } from '../support/index.js';
import { nginx, startNginx } from '../support/nginx.js';

test.skipIf(!nginx)(
  'the shipped nginx configuration carries pages, large uploads and live updates over TLS',
  async () => {
    const proxy = await startNginx();
    onTestFinished(proxy.stop);
    const site = await startSite({ env: proxy.env });
    const member = await site.member();
    const post = await member.call('post_create', aBug());
    const send = (path: string, init: RequestInit = {}) =>
      proxy.fetch(proxy.url + path, { ...init, headers: { cookie: member.cookie, origin: proxy.url } });
    const upload = (bytes: number) =>
      send('/api/v1/attachments?filename=big.log', { method: 'POST', body: Buffer.alloc(bytes, 'a line\n') });

    const page = await send(`/posts/${post.id}`);
    expect(page.headers.get('strict-transport-security')).toBeTruthy();
    expect(await page.text()).toContain(post.title);
    expect((await send('/metrics')).status).toBe(404);

    expect((await upload(10 * 2 ** 20)).status).toBe(200);
    expect((await (await upload(26 * 2 ** 20)).json()).error.code).toBe('PAYLOAD_TOO_LARGE');

    const events =
      (await send(`/api/v1/posts/${post.id}/live`)).body?.pipeThrough(new TextDecoderStream()) ?? [];
    const comment = await member.call('comment_create', { post_id: post.id, body: 'Just in' });
    let heard = '';
    for await (const text of events) if ((heard += text).includes(`:${comment.id}`)) break;
    expect(heard).toMatch(/^data: /m);
  },
);
