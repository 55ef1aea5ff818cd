/** A test holds package.json to this, and the release workflow holds the tag to it. */
export const VERSION = "3.0.0";
