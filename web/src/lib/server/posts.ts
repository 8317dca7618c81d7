import { redirect, type Action } from '@sveltejs/kit';
import { SentBack } from './bridge';
import { submit, type ActionTools } from './page';

/** The vote button's action, for every page that shows one. */
export const support: Action = (event) =>
  submit(event, async ({ call, form }) => {
    const asked = form.number('post_id');
    const { post_id } = await call('post_support', { post_id: asked, supported: form.checked('supported') });
    // The vote for a duplicate went to its original.
    if (post_id !== asked) redirect(303, `/posts/${post_id}`);
  });

/** Sends a text that seems to hold a secret back to its writer, unless they have said to post it anyway. */
export async function askAboutSecrets({ call, form }: ActionTools): Promise<void> {
  if (form.checked('post_anyway')) return;
  const written = [...form.data.keys()].filter((name) =>
    /^(?:title|body|question|choices|answer-.*)$/.test(name),
  );
  const text = written.map((name) => form.text(name)).join('\n\n');
  // A text that cannot be checked cannot be saved either, and saving it will name the cause.
  const checked = await call('secret_check', { text }).catch(() => undefined);
  if (checked?.warnings.length)
    throw new SentBack({ code: 'SECRET', status: 400, message: checked.warnings.join(' ') });
}

/** Leaves out each heading of the template that has nothing written below it. */
export function withoutUnanswered(body: string, template: string): string {
  const headings = template.split('\n').filter(Boolean);
  const sections = body.split(/^(?=#{1,3} )/m);
  const answered = sections.filter((section) => !headings.includes(section.trim()));
  return answered.length === sections.length ? body : answered.join('').trimEnd();
}

/** The answers to a space's form, as a post's body and tags. */
export async function filledForm({ call, form }: ActionTools): Promise<{ body: string; tags: string[] }> {
  if (!form.checked('_filled')) return { body: '', tags: [] };
  const answers = [...form.data.keys()].flatMap((name) => {
    const id = /^answer-([\w-]+)/.exec(name)?.[1];
    return id ? { id, value: form.text(name), label: form.optional(`_label.${id}`) } : [];
  });
  return call('form_fill', { space: form.optional('space'), kind: form.text('kind'), answers });
}
