import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { packEngine } from "./engine-package.js";
import { lockedPackages } from "./locked-packages.js";
import { material } from "./material.fixture.js";
import { allowedPackages } from "./npm-project.js";

const installed = (versions: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(versions).map(([name, version]) => [
      `node_modules/${name}/package.json`,
      JSON.stringify({ version }),
    ]),
  );

describe("the packed engine", async () => {
  const engine = await packEngine("kit");
  const entries = await unpackTar(gunzipSync(engine.tarball));

  it("has the same bytes each time", async () => {
    expect((await packEngine("kit")).tarball.equals(engine.tarball)).toBe(true);
  });

  it("holds only the compiled engine and the schema", () => {
    const others = entries
      .map(({ header }) => header.name)
      .filter((name) => !/^package\/dist\/.*\.c?js$/.test(name));
    expect(others).toEqual([
      "package/bin/shipshape.js",
      "package/package.json",
      "package/rubric.schema.json",
    ]);
  });

  it("runs no script, and asks for exact versions", () => {
    const info = JSON.parse(
      Buffer.from(entries.find(({ header }) => header.name === "package/package.json")!.data!).toString(),
    );
    expect([info.scripts, info.devDependencies]).toEqual([undefined, undefined]);
    expect(info.dependencies.vitest).toBeDefined();
    for (const version of Object.values(info.dependencies)) expect(version).toMatch(/^\d+\.\d+\.\d+/);
  });
});

describe("lockedPackages", () => {
  const packages = {
    "node_modules/a": {
      version: "1.0.0",
      dev: true,
      resolved: "https://mirror.example.org/a.tgz",
      dependencies: { b: "*" },
      optionalDependencies: { "a-windows": "*" },
      peerDependencies: { peer: "*", unused: "*" },
      peerDependenciesMeta: { unused: { optional: true } },
    },
    "node_modules/a/node_modules/b": { version: "2.0.0", dependencies: { a: "*" } },
    "node_modules/a-windows": { version: "1.0.0", optional: true },
    "node_modules/b": { version: "1.0.0" },
    "node_modules/peer": { version: "1.0.0" },
    "node_modules/unused": { version: "1.0.0" },
  };
  const lock = { "package-lock.json": JSON.stringify({ packages }) };

  it("takes what a package needs on any system, with nothing of the instructor's machine", () => {
    const locked = lockedPackages(["a"], scratch({ ...lock, ...installed({ a: "1.0.0" }) }));
    expect(Object.keys(locked)).toEqual([
      "node_modules/a",
      "node_modules/a/node_modules/b",
      "node_modules/a-windows",
      "node_modules/peer",
    ]);
    expect(JSON.stringify(locked)).not.toMatch(/mirror|"dev"/);
  });

  it("takes nothing from a lock file that is out of date, damaged or absent", () => {
    for (const files of [lock, { "package-lock.json": "<<<<" }, {}]) {
      expect(lockedPackages(["a"], scratch({ ...files, ...installed({ a: "1.1.0" }) }))).toEqual({});
    }
  });
});

describe("allowedPackages", () => {
  const allowing = (imports: string[], files: Record<string, string>) =>
    allowedPackages({
      ...material,
      assignment: { ...material.assignment, allow: { imports, globals: [] } },
      packagesFrom: scratch(files),
    });

  it("pins each package and its types", async () => {
    const versions = { "@scope/a": "1.2.3", "@types/scope__a": "1.0.0", b: "2.0.0", "@types/node": "20.1.0" };
    expect(
      await allowing(["@scope/a/part", "b/fp", "node:events"], installed({ ...versions, other: "1.0.0" })),
    ).toEqual(versions);
  });

  it("refuses one that is not installed, or that students could not get by name", async () => {
    await expect(allowing(["a"], {})).rejects.toThrow(/Run "npm install a"/);
    const local = {
      ...installed({ a: "1.0.0" }),
      "package.json": '{ "dependencies": { "a": "file:../a" } }',
    };
    await expect(allowing(["a"], local)).rejects.toThrow(/cannot install it by name/);
  });
});
