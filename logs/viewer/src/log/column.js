/**
 * A table of numbers that grows as a log is read. A long game as objects would take far more
 * memory.
 */
export class Column {
  #values = new Float64Array(0);

  /**
   * @param {number} index
   * @param {number} value
   */
  put(index, value) {
    if (index >= this.#values.length) {
      const larger = new Float64Array(2 * index + 1024);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[index] = value;
  }

  /**
   * @param {number} index
   * @returns {number} Zero where nothing was put.
   */
  get(index) {
    return this.#values[index] ?? 0;
  }
}
