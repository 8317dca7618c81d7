import { dirname, join, relative, sep } from 'node:path';

/** A room uses only those before it, and hears of those after it through events. */
export const ROOMS = [
  'site',
  'people',
  'documents',
  'forum',
  'delivery',
  'search',
  'knowledge',
  'staff',
  'moving',
];
const ROOMS_OF_ONE_FEATURE = ['search', 'moving'];
export const FEATURES = join(import.meta.dirname, '../../backend/features');

export function placeOf(path) {
  const [room, ...rest] = relative(FEATURES, path).split(sep);
  if (room === '..') return undefined;
  const feature = ROOMS_OF_ONE_FEATURE.includes(room) || rest.length === 1 ? room : `${room}/${rest.shift()}`;
  return { room, feature, file: rest.join('/') };
}

function faultOf(from, to) {
  if (!to || from?.feature === to.feature) return undefined;
  if (!ROOMS.includes(to.room)) return `${to.room} is not a room. The rooms are ${ROOMS.join(', ')}.`;
  if (from && ROOMS.indexOf(to.room) > ROOMS.indexOf(from.room))
    return `The room ${from.room} may not use ${to.room}, which comes after it. Emit an event.`;
  return to.file === 'index.js' ? undefined : `Reach ${to.feature} through its index.`;
}

export const rooms = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const message = faultOf(
        placeOf(context.filename),
        placeOf(join(dirname(context.filename), source.value)),
      );
      if (message) context.report({ node: source, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  },
};
