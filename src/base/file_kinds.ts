// What kind of file a name promises.

const PROGRAM_EXTENSION =
  /\.(?:[cm]?[jt]sx?|py|rb|php|pl|lua|(?:ba|z)?sh|psm?1|bat|cmd|go|rs|java|kts?|scala|groovy|gradle|swift|dart|exs?|cs|[ch](?:pp)?|cc|sql|html?|vue|svelte|astro|ipynb|ya?ml|toml|tf|mk)$/i;
const BUILD_FILE = /(?:^|\/)(?:docker|container|make|rake|gem|jenkins|vagrant|just)file(?:\.[^/]*)?$/i;
const PICTURE_OR_FONT = /\.(?:png|jpe?g|gif|webp|avif|heic|bmp|ico|icns|tiff?|psd|svg|ttf|otf|woff2?|eot)$/i;

/** Code, or configuration that runs. */
export function isProgramName(path: string): boolean {
  return PROGRAM_EXTENSION.test(path) || BUILD_FILE.test(path);
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function isPictureOrFont(path: string): boolean {
  return PICTURE_OR_FONT.test(path) && !BUILD_FILE.test(path);
}
