// WebAssembly would quietly turn a wrong argument into some number, so they are checked here.

/**
 * @param {Record<string, number>} numbers Arguments by their names.
 */
export function checkFinite(numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    if (!Number.isFinite(value)) {
      throw new TypeError(`\`${name}\` must be a finite number, not ${String(value)}`);
    }
  }
}

/**
 * @param {string} name
 * @param {number | bigint} value
 * @param {number} bits
 */
export function checkWhole(name, value, bits) {
  const most = 2n ** BigInt(bits) - 1n;
  if (!(typeof value === "bigint" || Number.isInteger(value)) || value < 0 || value > most) {
    throw new RangeError(
      `\`${name}\` must be a whole number from 0 to ${most}, not ${String(value)}`,
    );
  }
}

/**
 * @param {object} rest The options that are left once the known ones are taken.
 */
export function checkNoMore(rest) {
  const [name] = Object.keys(rest);
  if (name !== undefined) throw new TypeError(`unknown option \`${name}\``);
}
