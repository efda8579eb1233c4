// The values of ts-morph. An `import` would make Node scan a megabyte of CommonJS for its exports at each start.
// eslint-disable-next-line @typescript-eslint/no-require-imports
import morph = require("ts-morph");

export import InMemoryFileSystemHost = morph.InMemoryFileSystemHost;
export import Node = morph.Node;
export import Project = morph.Project;
export import SyntaxKind = morph.SyntaxKind;
export import ts = morph.ts;
