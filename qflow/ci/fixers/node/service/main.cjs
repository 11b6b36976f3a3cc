// Asks TypeScript's language service what could be done about each error. It changes no file.
// Standard input: {typescript, types, root, files: {path: [{line, code} | {name}]}}. Output: a report for each file.
const fs = require("node:fs");
const path = require("node:path");
const { importsFor } = require("./imports.cjs");
const { SourceFile, request, ts } = require("./projects.cjs");
const { coercion, typeKeyword } = require("./rewrites.cjs");

const UNKNOWN_NAME = new Set([2304, 2503, 2552, 2580, 2581, 2582, 2591, 2592, 2593, 2662, 2663, 2686, 18004]);
const PREFERENCES = { quotePreference: "auto" };

function formatOf({ text }) {
  const indent = /^(\t| {2,})[^\s*]/m.exec(text)?.[1] ?? "  ";
  const size = indent === "\t" ? 4 : indent.length;
  return { ...ts.getDefaultFormatCodeSettings("\n"), indentSize: size, convertTabsToSpaces: indent !== "\t" };
}

// The service counts UTF-16 units after any byte order mark. We count the file's bytes.
function inBytes(source, changes) {
  const mark = fs.statSync(source.file).size - Buffer.byteLength(source.text);
  const offset = (position) => mark + Buffer.byteLength(source.text.slice(0, position));
  return changes.map(({ span, newText }) => [offset(span.start), offset(span.start + span.length), newText]);
}

function namesAt(source, position) {
  const entries = source.service.getCompletionsAtPosition(source.file, position, {})?.entries ?? [];
  return entries.filter((entry) => entry.kind !== "keyword" && entry.kind !== "warning").map((entry) => entry.name);
}

function answer(source, diagnostic) {
  const { start, length, code, messageText } = diagnostic;
  const name = source.textOf(diagnostic);
  const fixes = source.service
    .getCodeFixesAtPosition(source.file, start, start + length, [code], formatOf(source), PREFERENCES)
    .filter(({ changes }) => changes.length === 1 && changes[0].fileName === source.file)
    .map(({ fixName, description, changes }) => ({ kind: fixName, description, changes: changes[0].textChanges }));
  const ownImports = fixes.filter((fix) => fix.kind === "import");
  const imports = UNKNOWN_NAME.has(code) ? importsFor(source, name, ownImports) : [];
  const others = fixes.filter((fix) => fix.kind !== "import");
  const all = [...imports, ...others, ...typeKeyword(source, diagnostic), ...coercion(source, diagnostic)];
  return {
    name,
    span: inBytes(source, [{ span: diagnostic }])[0].slice(0, 2),
    neighbours: /Did you mean/.test(ts.flattenDiagnosticMessageText(messageText, "\n")) ? namesAt(source, start) : [],
    // The import that the service would add if asked for all at once.
    preferred: ownImports.length ? inBytes(source, ownImports[0].changes) : null,
    fixes: all.map(({ changes, ...fix }) => ({ ...fix, edits: inBytes(source, changes) })),
  };
}

function allImports(source) {
  const scope = { type: "file", fileName: source.file };
  const { changes } = source.service.getCombinedCodeFix(scope, "fixMissingImport", formatOf(source), PREFERENCES);
  return inBytes(source, changes[0]?.textChanges ?? []);
}

function report(source, questions) {
  // A file in another encoding has no byte positions that we could give.
  if (source.text.includes("\ufffd")) return null;
  const unknown = source.diagnostics.filter(({ code }) => UNKNOWN_NAME.has(code));
  const lineOf = ({ start }) => source.tree.getLineAndCharacterOfPosition(start).line + 1;
  const meant = ({ line, code, name }) =>
    name
      ? unknown.filter((each) => source.textOf(each) === name)
      : source.diagnostics.filter((each) => each.code === code && lineOf(each) === line);
  const answers = questions.map((question) => meant(question).map((each) => answer(source, each)));
  return {
    answers,
    unknown: unknown.map((each) => source.textOf(each)),
    allImports: answers.flat().filter((each) => each.preferred).length > 1 ? allImports(source) : [],
  };
}

const reports = {};
for (const [file, questions] of Object.entries(request.files)) {
  try {
    reports[file] = report(new SourceFile(path.join(request.root, file)), questions) ?? undefined;
  } catch (error) {
    // The service throws on some code. That costs only this file its fixes.
    console.error(error);
  }
}
process.stdout.write(JSON.stringify(reports));
