const PAGE_BITS = 15;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

/** Numbers in pages that are added as a log is read. As objects they would take far more memory. */
export class PagedArray {
  /** @type {Float64Array[]} */
  #pages = [];

  /**
   * @param {number} index
   * @param {number} value
   */
  put(index, value) {
    const page = (this.#pages[index >> PAGE_BITS] ??= new Float64Array(PAGE_MASK + 1));
    page[index & PAGE_MASK] = value;
  }

  /**
   * @param {number} index
   * @returns {number} Zero where nothing was put.
   */
  get(index) {
    return this.#pages[index >> PAGE_BITS]?.[index & PAGE_MASK] ?? 0;
  }
}
