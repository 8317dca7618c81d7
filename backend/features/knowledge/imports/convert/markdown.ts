import { OperationError } from '../../../../core/index.js';
import { SOURCE_LOCALE } from '../../../../platform/i18n.js';
import { readDocumentFile } from '../../../documents/store/index.js';
import { ConversionFailure, type Converted } from './conversion.js';

export function convertMarkdown(text: string): Converted {
  try {
    const { frontMatter, body } = readDocumentFile(text);
    return { frontMatter, markdown: body };
  } catch (error) {
    if (!(error instanceof OperationError)) throw error;
    const faults = Object.entries(error.toBody(SOURCE_LOCALE).details ?? {}).map(
      ([field, why]) => `${field}: ${String(why)}`,
    );
    throw new ConversionFailure('bad_front_matter', faults.join(' '));
  }
}
