#!/usr/bin/env node
// Plain, old-fashioned JavaScript: this file must run on a Node that is too old for the rest.
const [major, minor] = process.versions.node.split(".").map(Number);

function refuse(sentence) {
  console.error(sentence);
  process.exitCode = 2;
}

if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  import("../dist/cli/main.js").catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    refuse('Shipshape is not installed yet: run "npm install" in this folder, then try again.');
  });
} else {
  refuse(
    `Node ${process.versions.node} is too old for Shipshape: install Node 22 or 24 (or 20.19 at least) from https://nodejs.org.`,
  );
}
