import { OperatorError } from '../platform/operator-error.js';
import { program } from './program.js';

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exit(1);
}
