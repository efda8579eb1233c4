import { posix } from "node:path";
import { compilerFiles } from "../../../model/compiler-files.js";
import type { Files } from "../../../model/files.js";
import { classify } from "../../../model/languages.js";
import type { Material, PublicMaterial } from "../../../model/material.js";
import { givenFiles } from "../../../model/submission.js";
import { fold, folderOf, isConfig, isTest, namesOf } from "../../names.js";
import type { CodeFile } from "../code-files.js";
import type { Layout } from "../layout.js";

/** Tools load these by their place alone. */
const LOADED_BY_TOOLS = /(^|\/)__(mocks|snapshots)__\/|(^|\/)mocha\.opts$/i;
const NAMED_AS_SETTINGS =
  /^[^/]*(\.(config|conf|setup|workspace)|rc)\.[^/]*$|(^|\/)setup(Tests|Proxy)\.\w+$/i;
/** With one of these settings, a file of the project can answer to the name of a package. */
const SEARCHES_OWN_FOLDERS = /baseUrl|modulePaths|moduleDirectories|NODE_PATH/;

/** What an import must say to find the file, if it leaves off the ending. */
function importedAs(path: string): string {
  return (classify(fold(path))?.stem ?? fold(path)).replace(/\/index$/, "");
}

/** The files of an imported project that are not the student's, and the paths that would take their place. */
export class InstructorsFiles {
  /** The text of those that are code. */
  readonly #texts: Files;
  readonly #hidden: Files;
  readonly #byPath: Map<string, string>;
  readonly #byName: Map<string, string>;
  readonly #byText: Map<string, string>;
  readonly #taken: Set<string>;
  readonly #packages: Set<string>;

  /** Hidden tests are known only where the work is graded. */
  constructor(material: PublicMaterial & Partial<Pick<Material, "hiddenTests">>) {
    const { assignment, preTests, projectFiles, hiddenTests = {} } = material;
    const settings = compilerFiles(material);
    this.#texts = { ...settings, ...preTests, ...givenFiles(material) };
    this.#hidden = hiddenTests;
    const paths = Object.keys({ ...projectFiles, ...this.#texts });
    this.#byPath = new Map(paths.map((path) => [fold(path), path]));
    this.#byName = new Map(paths.map((path) => [fold(posix.basename(path)), path]));
    this.#byText = new Map(
      Object.entries({ ...hiddenTests, ...this.#texts }).map(([path, text]) => [text, path]),
    );
    this.#taken = new Set(
      [...paths, ...Object.keys(hiddenTests)].flatMap((path) => [fold(path), importedAs(path)]),
    );
    const searchesOwnFolders = Object.values(settings).some((text) => SEARCHES_OWN_FOLDERS.test(text));
    this.#packages = new Set(searchesOwnFolders ? assignment.allow.imports.map(fold) : []);
  }

  /** The instructor's file of which this is the student's copy, edited or not. */
  originalOf(file: CodeFile, layout: Layout): string | undefined {
    const folder = folderOf(layout.belowRoot(file));
    if (this.#hidden[layout.belowRoot(file)] === file.text) return layout.belowRoot(file);
    // Beside `step.js`, `step-2.js` is more likely a file of its own than a copy.
    const names = namesOf(file.path).slice(0, layout.isSecondCopy(file) ? 1 : undefined);
    const inPlace = names.map((name) => this.#byPath.get(fold(folder + name))).find(Boolean);
    if (inPlace !== undefined) return inPlace;
    const equal = file.text.trim() === "" ? undefined : this.#byText.get(file.text);
    if (equal !== undefined && (isTest(file.path) || !layout.graph.isImported(file))) return equal;
    return layout.site.isLoose ? names.map((name) => this.#byName.get(fold(name))).find(Boolean) : undefined;
  }

  has(path: string): boolean {
    return this.#byPath.has(fold(path));
  }

  isEdited(file: CodeFile, original: string): boolean {
    const text = this.#texts[original] ?? this.#hidden[original];
    return text !== undefined && file.text.trim() !== text.replaceAll("\r\n", "\n").trim();
  }

  /** Whether a tool would read the file as its settings, wherever the file is put. */
  isForTools(path: string): boolean {
    return isConfig(path) || LOADED_BY_TOOLS.test(path);
  }

  /** Whether a file at this path would replace one of the instructor's, be found before it, or act as settings. */
  isReserved(path: string): boolean {
    const folders = path.split("/").map((_, index, parts) => parts.slice(0, index).join("/"));
    const module = importedAs(path);
    return (
      this.#taken.has(fold(path)) ||
      this.#taken.has(module) ||
      folders.some((folder) => this.has(folder)) ||
      NAMED_AS_SETTINGS.test(path) ||
      [module, module.replace(/^[^/]*\//, "")].some((name) => this.#packages.has(name))
    );
  }
}
