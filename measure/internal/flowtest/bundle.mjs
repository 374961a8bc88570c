// Bundles standard input, as JSX or as a Svelte component, with the packages of
// the current folder. Imported style sheets become part of the script.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const resolveDir = process.cwd();
const load = createRequire(`${resolveDir}/`);
/** @type {typeof import('esbuild')} */
const esbuild = load('esbuild');
const source = readFileSync(0, 'utf8');
const isSvelte = process.argv[1] === 'svelte';

/** @type {import('esbuild').Plugin} */
const svelte = {
  name: 'svelte',
  setup(build) {
    const { compile, compileModule } = load('svelte/compiler');
    /** @param {string} text @param {string} filename */
    const component = (text, filename) => compile(text, { filename, css: 'injected' }).js.code;
    build.onResolve({ filter: /^stdin$/ }, () => ({ path: 'App', namespace: 'stdin' }));
    build.onLoad({ filter: /./, namespace: 'stdin' }, () => ({ contents: component(source, 'App.svelte'), resolveDir }));
    build.onLoad({ filter: /\.svelte$/ }, ({ path }) => ({ contents: component(readFileSync(path, 'utf8'), path) }));
    build.onLoad({ filter: /\.svelte\.js$/ }, ({ path }) => ({
      contents: compileModule(readFileSync(path, 'utf8'), { filename: path }).js.code,
    }));
  },
};
const mount = "import { mount } from 'svelte'; import App from 'stdin'; mount(App, { target: document.body });";

const { outputFiles } = await esbuild.build({
  stdin: { contents: isSvelte ? mount : source, loader: 'jsx', resolveDir },
  plugins: isSvelte ? [svelte] : [],
  conditions: ['svelte', 'module', 'production'],
  mainFields: ['svelte', 'browser', 'module', 'main'],
  loader: Object.fromEntries(['.svg', '.png', '.woff', '.woff2', '.ttf', '.eot'].map(kind => [kind, 'dataurl'])),
  jsx: 'automatic',
  bundle: true,
  minify: true,
  write: false,
  outdir: 'out',
  logLevel: 'error',
});
const [script, styles] = ['.js', '.css'].map(kind => outputFiles.find(file => file.path.endsWith(kind))?.text);
if (styles) console.log(`document.head.appendChild(document.createElement('style')).textContent = ${JSON.stringify(styles)};`);
console.log(script);
