// Fixes that the service lacks: conversions between numbers and text, and `type` on imports and exports.
const { insertion, ts } = require("./projects.cjs");

const MISMATCH = new Set([2322, 2345]);
const NEEDS_TYPE_KEYWORD = new Set([1205, 1484]);

// The service's own fix for this doubles the comments above the statement.
function typeKeyword(source, diagnostic) {
  if (!NEEDS_TYPE_KEYWORD.has(diagnostic.code)) return [];
  const statement = ts.findAncestor(source.nodeAt(diagnostic), ts.isStatement);
  const { name, namedBindings = statement.exportClause } = statement.importClause ?? {};
  const bindings = [name, ...(namedBindings?.elements ?? [])].filter(Boolean);
  const flagged = source.diagnostics.filter(({ code }) => code === diagnostic.code);
  const all = bindings.every((each) => flagged.some(({ start }) => each.pos <= start && start < each.end));
  const change = all ? insertion(statement.getFirstToken().end, " type") : insertion(diagnostic.start, "type ");
  return [{ kind: "typeKeyword", description: `Mark \`${source.textOf(diagnostic)}\` as a type`, changes: [change] }];
}

// The expression that a mismatch is about: the error may sit on a name or on `return`.
function valueAt(node) {
  const parent = node.parent;
  if (ts.isReturnStatement(node)) return node.expression;
  if (parent?.name === node && !ts.isShorthandPropertyAssignment(parent)) {
    const value = parent.initializer;
    return value && ts.isJsxExpression(value) ? value.expression : value;
  }
  const assigned = parent && ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return assigned && parent.left === node ? parent.right : node;
}

function coercion(source, diagnostic) {
  const { checker } = source;
  const value = MISMATCH.has(diagnostic.code) && !source.isScript && valueAt(source.nodeAt(diagnostic));
  const wanted = value && checker.getContextualType(value);
  if (!wanted) return [];
  const name = (type) => checker.typeToString(checker.getBaseTypeOfLiteralType(type));
  const members = wanted.isUnion() ? wanted.types : [wanted];
  const from = name(checker.getTypeAtLocation(value));
  const to = members.find((type) => type.flags & (ts.TypeFlags.String | ts.TypeFlags.Number));
  if (!to || !["number", "bigint", "boolean", "string", "URL"].includes(from) || from === name(to)) return [];
  const text = value.getText();
  const numeral = ts.isStringLiteralLike(value) && /^\d/.test(value.text) && String(Number(value.text)) === value.text;
  const converted = numeral ? value.text : `${name(to) === "string" ? "String" : "Number"}(${text})`;
  let newText = converted;
  if (ts.isShorthandPropertyAssignment(value.parent)) newText = `${text}: ${converted}`;
  if (ts.isJsxAttribute(value.parent)) newText = `{${converted}}`;
  const changes = [{ span: { start: value.getStart(), length: value.getWidth() }, newText }];
  return [{ kind: "coercion", description: `Pass \`${converted}\``, changes }];
}

module.exports = { coercion, typeKeyword };
