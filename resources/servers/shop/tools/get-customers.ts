import { describeCustomers, findCustomers, CUSTOMERS } from '../customers';
import { defineTool } from '../define-tool';
import { PAGING } from '../listing';

export default defineTool({
  name: 'get_customers',
  description: 'List all customers.',
  readOnly: true,
  input: PAGING,
  output: CUSTOMERS,
  run: findCustomers,
  text: describeCustomers,
});
