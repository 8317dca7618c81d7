import { z } from 'zod';
import { countThatFits, membersReading, operation } from '../../../core/index.js';
import { workflowFile } from './create.js';
import { checkFits } from './prepare.js';
import { Redaction, sanitize } from './sanitizer/sanitize.js';

export const previewWorkflowShare = operation({
  name: 'workflow_share_preview',
  summary:
    'What workflow_share_create would replace in a file, so that its author can choose what to `keep`. Nothing is stored.',
  route: 'POST /workflow-previews',
  access: membersReading,
  effect: 'read',
  input: z.object({ workflow: workflowFile }),
  output: z.object({ redactions: z.array(Redaction.extend({ value: z.string() })) }),
  run({ config: { limits } }, { workflow }) {
    checkFits(limits, workflow);
    const { redactions, values } = sanitize(workflow);
    const all = redactions.map((redaction, at) => ({ ...redaction, value: values[at] ?? '' }));
    return { redactions: all.slice(0, countThatFits(limits, all)) };
  },
});
