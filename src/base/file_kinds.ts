// What kind of file a name promises.

/** Those of every language that is parsed, as a test demands, and of others. This layer cannot see the table. */
const PROGRAM_EXTENSIONS = new Set(
  `js jsx mjs cjs ts tsx mts cts vue svelte astro html htm css pcss py pyi pyw wsgi ipynb go rs java kt kts cs csx
  rb rbw ru rake gemspec thor jbuilder podspec php phtml php3 php4 php5 php7 php8
  c h cc hh cpp hpp cxx hxx c++ h++ inl ipp tcc tpp txx cppm ixx cu cuh ino
  sh bash zsh ksh bats command ps1 psm1 psd1 bat cmd
  pl pm lua scala sc groovy gradle swift dart ex exs erl hrl hs ml mli fs fsx clj cljs cljc elm zig nim jl r m mm vb
  sol cr gleam nix tcl sql yaml yml toml tf hcl mk cmake`.split(/\s+/),
);
const BUILD_FILE = /(?:^|\/)(?:docker|container|make|rake|gem|jenkins|vagrant|just)file(?:\.[^/]*)?$/i;
const PICTURE_OR_FONT = /\.(?:png|jpe?g|gif|webp|avif|heic|bmp|ico|icns|tiff?|psd|svg|ttf|otf|woff2?|eot)$/i;

/** Code, or configuration that runs. */
export function isProgramName(path: string): boolean {
  const extension = /\.([^./]+)$/.exec(path)?.[1] ?? "";
  return PROGRAM_EXTENSIONS.has(extension.toLowerCase()) || BUILD_FILE.test(path);
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function isPictureOrFont(path: string): boolean {
  return PICTURE_OR_FONT.test(path) && !BUILD_FILE.test(path);
}
