// An ESLint rule that refuses import cycles. `import-x/no-cycle` cannot be used, because it skips type-only imports.
import path from "node:path";
import ts from "typescript";

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isDynamicImport = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamicImport ? node.arguments[0] : undefined;
}

/** For each program, maps a file to its imports of the project's own files. */
const graphs = new WeakMap();

function importsOf(file, program) {
  if (!graphs.has(program)) graphs.set(program, new Map());
  const graph = graphs.get(program);
  if (graph.has(file)) return graph.get(file);
  const imports = [];
  const visit = (node) => {
    const specifier = specifierOf(node);
    const target = specifier && program.getTypeChecker().getSymbolAtLocation(specifier)?.valueDeclaration;
    if (target && ts.isSourceFile(target) && !target.isDeclarationFile) imports.push({ specifier, target });
    node.forEachChild(visit);
  };
  visit(file);
  graph.set(file, imports);
  return imports;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainOfImports(from, to, program) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const { target } of importsOf(file, program))
      if (!chains.has(target)) chains.set(target, [...chain, target]);
  }
  return undefined;
}

export const noImportCycle = {
  meta: {
    type: "problem",
    messages: { cycle: "Import cycle: {{chain}}. Move what these files share into a file of its own." },
  },
  create: (context) => ({
    Program(root) {
      const { program, esTreeNodeToTSNodeMap, tsNodeToESTreeNodeMap } = context.sourceCode.parserServices;
      const file = esTreeNodeToTSNodeMap.get(root);
      for (const { specifier, target } of importsOf(file, program)) {
        const back = chainOfImports(target, file, program);
        if (!back) continue;
        const chain = [file, ...back].map(({ fileName }) => path.basename(fileName)).join(" → ");
        context.report({ node: tsNodeToESTreeNodeMap.get(specifier), messageId: "cycle", data: { chain } });
      }
    },
  }),
};
