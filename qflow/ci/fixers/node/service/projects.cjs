// Finds the project that a file belongs to, and starts one language service for each.
const fs = require("node:fs");
const path = require("node:path");

const request = JSON.parse(fs.readFileSync(0, "utf8"));
const ts = require(request.typescript);
const registry = ts.createDocumentRegistry();
const projects = new Map();
// Text that stands in for a file while an edit is tried.
const drafts = new Map();

const read = (file) => drafts.get(file) ?? ts.sys.readFile(file);

function* configsAbove(file) {
  for (let dir = path.dirname(file); dir.startsWith(request.root); dir = path.dirname(dir)) {
    const names = fs.readdirSync(dir).filter((name) => /^[tj]sconfig.*\.json$/.test(name));
    yield* names.sort((a, b) => a.length - b.length).map((name) => path.join(dir, name));
    if (dir === request.root) break;
  }
}

// A file outside every tsconfig is read together with the rest of its package.
function configOf(file) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  for (const name of configsAbove(file)) {
    const config = projects.get(name)?.config ?? ts.getParsedCommandLineOfConfigFile(name, {}, host);
    if (config?.fileNames.includes(file)) return [name, config];
  }
  const name = ts.findConfigFile(file, ts.sys.fileExists, "package.json") ?? path.join(request.root, "package.json");
  const compilerOptions = { allowJs: true, jsx: "preserve", target: "esnext", module: "nodenext", noEmit: true };
  if (request.types) Object.assign(compilerOptions, { typeRoots: [request.types], types: ["node"] });
  const exclude = ["**/node_modules", "dist", "build", "coverage"];
  return [name, ts.parseJsonConfigFileContent({ compilerOptions, exclude }, ts.sys, path.dirname(name))];
}

// The service offers Node's modules only if package.json names their types, yet those often come with another package.
function readWithNodeTypes(file) {
  const text = ts.sys.readFile(file);
  if (!text || path.basename(file) !== "package.json" || file.includes("/node_modules/")) return text;
  const { config = {} } = ts.parseConfigFileTextToJson(file, text);
  return JSON.stringify({ ...config, devDependencies: { "@types/node": "*", ...config.devDependencies } });
}

function serviceFor(file) {
  const [name, config] = configOf(file);
  if (!projects.has(name)) {
    const host = {
      ...ts.sys,
      readFile: readWithNodeTypes,
      useCaseSensitiveFileNames: () => true,
      getCurrentDirectory: () => path.dirname(name),
      getCompilationSettings: () => ({ ...config.options, checkJs: config.options.allowJs }),
      getProjectReferences: () => config.projectReferences,
      getScriptFileNames: () => config.fileNames,
      getScriptVersion: (file) => drafts.get(file) ?? "",
      getScriptSnapshot: (file) => (ts.sys.fileExists(file) ? ts.ScriptSnapshot.fromString(read(file)) : undefined),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
    };
    projects.set(name, { config, service: ts.createLanguageService(host, registry) });
  }
  return projects.get(name).service;
}

class SourceFile {
  constructor(file) {
    this.file = file;
    this.isScript = /\.[cm]?jsx?$/.test(file);
    this.text = read(file);
    this.service = serviceFor(file);
    this.diagnostics = this.service.getSemanticDiagnostics(file);
  }

  get program() {
    return this.service.getProgram();
  }

  get checker() {
    return this.program.getTypeChecker();
  }

  get tree() {
    return this.program.getSourceFile(this.file);
  }

  textOf({ start, length }) {
    return this.text.slice(start, start + length);
  }

  nodeAt({ start, length }) {
    let node = this.tree;
    const inner = (child) => (child.getStart() <= start && start + length <= child.end ? child : undefined);
    for (let child; (child = ts.forEachChild(node, inner));) node = child;
    return node;
  }

  errorsAfter(changes) {
    const splice = (text, { span, newText }) =>
      text.slice(0, span.start) + newText + text.slice(span.start + span.length);
    drafts.set(this.file, changes.reduceRight(splice, this.text));
    const count = this.service.getSemanticDiagnostics(this.file).length;
    drafts.delete(this.file);
    return count;
  }
}

const insertion = (start, newText) => ({ span: { start, length: 0 }, newText });

module.exports = { SourceFile, insertion, request, ts };
