import { describeCustomers, findCustomers, CUSTOMERS } from '../customers';
import { defineTool } from '../define-tool';
import { PAGING, searchText } from '../listing';

export default defineTool({
  name: 'search_customers',
  description: 'Find customers by name or email.',
  readOnly: true,
  input: { q: searchText("Words in a customer's name or email"), ...PAGING },
  output: CUSTOMERS,
  run: findCustomers,
  text: describeCustomers,
});
