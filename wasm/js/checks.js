// WebAssembly would quietly turn a wrong argument into some number, so they are checked here.

/** Text is quoted, or "50" would read as a number. @param {unknown} value */
const show = (value) => (typeof value === "string" ? `"${value}"` : String(value));

/**
 * @param {string} name
 * @param {number} value
 * @returns {number}
 */
export function finite(name, value) {
  if (Number.isFinite(value)) return value;
  throw new TypeError(`\`${name}\` must be a finite number, not ${show(value)}`);
}

/**
 * @param {Record<string, number>} numbers Arguments by their names.
 */
export function checkFinite(numbers) {
  for (const name in numbers) finite(name, numbers[name]);
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function within(name, value, least, most) {
  if (finite(name, value) >= least && value <= most) return value;
  throw new RangeError(`\`${name}\` must be from ${least} to ${most}, not ${value}`);
}

/**
 * @template {number | bigint} T
 * @param {string} name
 * @param {T} value
 * @param {number} bits
 * @returns {T}
 */
export function whole(name, value, bits) {
  if ((typeof value === "bigint" || Number.isInteger(value)) && value >= 0 && value < 2 ** bits) {
    return value;
  }
  const most = 2n ** BigInt(bits) - 1n;
  throw new RangeError(`\`${name}\` must be a whole number from 0 to ${most}, not ${show(value)}`);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string[]} known
 */
export function checkOneOf(name, value, known) {
  if (!known.includes(value)) {
    throw new RangeError(`unknown ${name} \`${value}\`; use one of ${known.join(", ")}`);
  }
}

/**
 * @param {object} rest The options that are left once the known ones are taken.
 * @param {Record<string, string>} [instead] What to use in place of some.
 */
export function checkNoMore(rest, instead) {
  for (const name in rest) {
    const advice = instead?.[name] ? `; use \`${instead[name]}\`` : "";
    throw new TypeError(`unknown option \`${name}\`${advice}`);
  }
}
