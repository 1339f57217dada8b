// The one error that rules throw.

/** The rules refuse: bad input, a failed requirement, a lookup past the end, or dice that do not fit. */
export class RuleError extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = "RuleError";
  }
}
