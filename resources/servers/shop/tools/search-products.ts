import { defineTool } from '../define-tool';
import { PAGING, searchText } from '../listing';
import { describeProducts, findProducts, PRODUCTS } from '../products';

export default defineTool({
  name: 'search_products',
  description: 'Find products by name, to get their price, stock and description.',
  readOnly: true,
  input: { q: searchText("Words in a product's name, description, category or tag"), ...PAGING },
  output: PRODUCTS,
  run: findProducts,
  text: describeProducts,
});
