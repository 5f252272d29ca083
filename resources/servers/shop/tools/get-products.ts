import { defineTool } from '../define-tool';
import { PAGING } from '../listing';
import { describeProducts, findProducts, PRODUCTS } from '../products';

export default defineTool({
  name: 'get_products',
  description: 'List all products, with price and stock.',
  readOnly: true,
  input: PAGING,
  output: PRODUCTS,
  run: findProducts,
  text: describeProducts,
});
