// Handlebars, Ember, Vue, Svelte, JSX, Angular and HTML. round_trip.py describes what an engine does.
const fs = require("node:fs");
const path = require("node:path");

const HOOK = /^data-x-test-(hook|tpl)-\w+$/;
const POSITIONS = /^(loc|start|end|range|raw|source|extra|.*Loc|.*Span|.*Comments|openTag|closeTag)$/;

// A value that is true, has every property and one item, and can be called.
const anything = new Proxy(() => {}, {
  apply: () => anything,
  get(_, key) {
    if (key === Symbol.toPrimitive || key === "toString") return () => "1";
    if (key === Symbol.iterator) return () => [anything][Symbol.iterator]();
    const hasMeaning = /^(__|(then|class|style|innerHTML|textContent)$)/;
    return typeof key === "symbol" || hasMeaning.test(key) ? undefined : anything;
  },
});

// The engine's syntax tree without positions and hooks. Counts the elements that have no hook.
function describe(tree, attributesOf) {
  const unhooked = [];
  const isHook = (node) => HOOK.test(node?.name?.name ?? node?.name);
  const text = JSON.stringify(tree, (key, value) => {
    if (POSITIONS.test(key)) return undefined;
    const [name, attributes] = (value && attributesOf(value)) || [];
    if (attributes && !attributes.some(isHook)) unhooked.push(name);
    if (typeof value === "bigint") return String(value);
    return Array.isArray(value) ? value.filter((item) => !isHook(item)) : value;
  });
  return { tree: text, unhooked };
}

function load(code, loadImport = require) {
  const module = { exports: {} };
  const options = { format: "cjs", loader: "tsx", jsx: "automatic" };
  const plain = require("esbuild").transformSync(code, options).code;
  new Function("module", "require", plain)(module, loadImport);
  return module.exports;
}

function parseScript(text, plugins) {
  return require("@babel/parser").parse(text, { sourceType: "module", plugins }).program;
}

function angularTemplate(text) {
  const compiler = require("@angular/compiler");
  const parsed = compiler.parseTemplate(text, "template");
  if (parsed.errors) throw parsed.errors[0];
  const messages = new compiler.MessageBundle(new compiler.HtmlParser(), [], {});
  const { rootNodes } = new compiler.HtmlParser().parse(text, "template", {
    tokenizeExpansionForms: true,
    tokenizeBlocks: true,
    tokenizeLet: true,
  });
  messages.updateFromTemplate(text, "template", compiler.DEFAULT_INTERPOLATION_CONFIG);
  const plain = (key, value) => (/tokens$/i.test(key) || POSITIONS.test(key) ? undefined : value);
  return JSON.parse(JSON.stringify([rootNodes, messages.write(new compiler.Xliff2())], plain));
}

const angularElement = (node) => node.attrs && [node.name, node.attrs];

function svelteModule(file) {
  const { js } = require("svelte/compiler").compile(fs.readFileSync(file, "utf8"), {
    generate: "ssr",
  });
  return load(js.code, (name) =>
    name.endsWith(".svelte")
      ? svelteModule(path.resolve(path.dirname(file), name))
      : name.startsWith("svelte")
        ? load(bundled(name))
        : { __esModule: true },
  );
}

const bundles = new Map();
function bundled(name) {
  if (!bundles.has(name)) {
    const options = { entryPoints: [require.resolve(name)], bundle: true, write: false };
    bundles.set(name, require("esbuild").buildSync({ ...options, format: "esm" }).outputFiles[0].text);
  }
  return bundles.get(name);
}

const engines = {
  html: (text) => describe(
    JSON.parse(JSON.stringify(require("parse5").parse(text), (key, value) => key === "parentNode" ? undefined : value)),
    () => null,
  ),

  handlebars(text) {
    const handlebars = require("handlebars").create();
    handlebars.precompile(text);
    const bothBranches = (...given) => {
      const { fn, inverse } = given.at(-1);
      return fn ? fn({}) + inverse({}) : "1";
    };
    const render = (helpers) => () => {
      const names = [...text.matchAll(/\{\{~?> *([\w.-]+)/g)].map((match) => [match[1], ""]);
      return handlebars.compile(text)({}, { helpers, partials: Object.fromEntries(names) });
    };
    const missing = { helperMissing: bothBranches, blockHelperMissing: bothBranches };
    const every = ["if", "unless", "each", "with"].map((name) => [name, bothBranches]);
    return { renders: [render(missing), render({ ...missing, ...Object.fromEntries(every) })] };
  },

  ember(text) {
    require("@glimmer/compiler").precompile(text);
    return describe(
      require("@glimmer/syntax").preprocess(text),
      (node) => node.type === "ElementNode" && [node.tag, node.attributes],
    );
  },

  vue2(text) {
    const compiler = require("vue2/compiler-sfc");
    const source = compiler.parse({ source: text }).template?.content ?? "<no-template/>";
    const { ast, errors } = compiler.compileTemplate({ source, filename: "a.vue", prettify: false });
    if (errors.length) throw new Error(errors[0]);
    const derived = /^(parent|ifConditions|attrsMap|rawAttrsMap|plain|attrs|static.*)$/;
    const plain = (key, value) =>
      key === "ifConditions" ? value.slice(1) : derived.test(key) ? undefined : value;
    return describe(
      JSON.parse(JSON.stringify(ast, plain)),
      (node) => node.attrsList && [node.tag, node.attrsList],
    );
  },

  vue(text) {
    const { parse, compileTemplate } = require("vue/compiler-sfc");
    const { descriptor, errors } = parse(text);
    const source = descriptor.template?.content ?? "";
    const compiled = compileTemplate({ source, id: "a", filename: "a.vue" });
    if (errors.length || compiled.errors.length) throw errors[0] ?? compiled.errors[0];
    const render = () => {
      const draw = load(compiled.code).render;
      let depth = 0; // with this context, a component that draws itself would never stop
      const app = require("vue").createSSRApp({ render: () => depth++ < 3 && draw(anything, []) });
      app.config.warnHandler = () => {};
      app.config.throwUnhandledErrorInProduction = true;
      return require("vue/server-renderer").renderToString(app);
    };
    const tree = [descriptor.template?.ast.children, descriptor.script?.content];
    const element = (node) => node.tagType === 0 && [node.tag, node.props];
    return { ...describe(tree, element), renders: [render] };
  },

  svelte(text, file) {
    const { ast, warnings } = require("svelte/compiler").compile(text);
    const tree = [ast.html, ast.instance, warnings.map((warning) => warning.code)];
    const element = (node) => node.type === "Element" && [node.name, node.attributes];
    Math.random = () => 0.5; // components make their ids from it
    return { ...describe(tree, element), renders: [() => svelteModule(file).default.render().html] };
  },

  tsx(text) {
    require("esbuild").transformSync(text, { loader: "tsx" });
    const render = () =>
      require("react-dom/server").renderToStaticMarkup(
        require("react").createElement(load(text).default),
      );
    const element = (node) => node.type === "JSXOpeningElement" && [node.name.name, node.attributes];
    return { ...describe(parseScript(text, ["typescript", "jsx"]), element), renders: [render] };
  },

  angular(text, file) {
    if (!file.endsWith(".ts")) return describe(angularTemplate(text), angularElement);
    const withTemplates = (key, node) => {
      if (POSITIONS.test(key)) return undefined;
      const inline = node?.key?.name === "template" && node.type === "ObjectProperty" && node.value;
      const source = inline && (inline.quasis?.[0].value.cooked ?? inline.value);
      return typeof source === "string" ? angularTemplate(source) : node;
    };
    const tree = JSON.stringify(parseScript(text, ["typescript", "decorators-legacy"]), withTemplates);
    return describe(JSON.parse(tree), angularElement);
  },
};

async function main() {
  console.error = console.warn = () => {};
  for (const file of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    let result;
    try {
      result = engines[process.argv[2]](fs.readFileSync(file, "utf8"), file);
    } catch (error) {
      fs.writeFileSync(`${file}.error`, String(error));
      continue;
    }
    if (result.tree) fs.writeFileSync(`${file}.tree`, result.tree);
    if (result.unhooked) fs.writeFileSync(`${file}.unhooked`, result.unhooked.join("\n"));
    for (const [number, render] of (result.renders ?? []).entries()) {
      try {
        fs.writeFileSync(`${file}.output${number}`, await render());
      } catch {
        // The template needs real data or other packages.
      }
    }
  }
}

main();
