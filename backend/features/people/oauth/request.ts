import { NotFound, type App, type Scope } from '../../../core/index.js';
import { consumeRecord, findRecord, saveRecord } from './records.js';
import { resourceNamed, type ProtectedResource } from './resource.js';

export type Answer =
  { error: 'access_denied' } | { login: { accountId: string }; consent: { grantId: string } };

/** A client's request for consent, as the authorization server has checked and stored it. */
interface Interaction {
  params: { client_id: string; redirect_uri: string; resource: string; scope: string };
  prompt: { details: { client_name?: string; has_document?: boolean } };
  returnTo: string;
  result?: Answer;
}

export interface ConsentRequest extends ProtectedResource {
  client_id: string;
  client_name: string;
  /** The host that published the client's description: the one thing about it that is not its own say-so. */
  publisher: string | null;
  redirect: URL;
  resource: string;
  scopes: Scope[];
  /** Records the answer, once, and returns where the browser goes next. */
  answer(app: App, result: Answer): Promise<string>;
}

const NAME_CHARACTERS = 100;
export const CONSENT_SECONDS = 3600;

/** Characters that hide or reorder text could make one client pass for another. */
const plainName = (name = ''): string =>
  [...name.replace(/\p{C}/gu, '').trim()].slice(0, NAME_CHARACTERS).join('');

const requestIsOver = (): NotFound => new NotFound('oauth:request_over');

/** A double click sends an answer twice. The second changes nothing, and leads where the first did. */
export async function answerOnce(
  app: App,
  id: string,
  isSame: (first: Answer) => boolean,
  answer: () => Promise<string>,
): Promise<{ url: string }> {
  try {
    return { url: await answer() };
  } catch (error) {
    const first = error instanceof NotFound && (await findRecord<Interaction>(app, 'Interaction', id));
    if (first && first.result && isSame(first.result)) return { url: first.returnTo };
    throw error;
  }
}

export async function findRequest(app: App, id: string): Promise<ConsentRequest> {
  const interaction = await findRecord<Interaction>(app, 'Interaction', id);
  const resource = interaction && resourceNamed(app, interaction.params.resource);
  if (!resource || interaction.consumed) throw requestIsOver();
  const { params, prompt, returnTo } = interaction;
  const redirect = new URL(params.redirect_uri);
  return {
    ...resource,
    client_id: params.client_id,
    client_name: plainName(prompt.details.client_name) || plainName(redirect.host) || redirect.protocol,
    publisher: prompt.details.has_document ? new URL(params.client_id).host : null,
    redirect,
    resource: params.resource,
    scopes: params.scope.split(' ') as Scope[],
    async answer(tx, result) {
      if (!(await consumeRecord(tx, 'Interaction', id))) throw requestIsOver();
      const answered = { ...interaction, result };
      await saveRecord(tx, 'Interaction', id, answered, CONSENT_SECONDS);
      return returnTo;
    },
  };
}
