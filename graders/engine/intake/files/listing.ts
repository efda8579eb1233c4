import { posix } from "node:path";
import { shorten } from "../../model/wording.js";
import { about, Hold } from "../hold.js";
import { LIMITS } from "../limits.js";
import { isJunk, LEAVES_FOLDER, type FileNode, type TreeNode } from "./tree.js";
import { isZipName, openZip, type ZipBudget } from "./zip.js";

export interface ListedFile {
  /** An opened zip appears in the path as a folder. */
  path: string;
  node: FileNode;
  repairs: string[];
}

interface Place {
  folder: string;
  repairs: string[];
  zipDepth: number;
}

const LONGEST_SHOWN_PATH = 120;

function refusal(path: string, reason: string): Hold {
  return new Hold(`${shorten(path, LONGEST_SHOWN_PATH)} ${reason}`);
}

/** Every file of one submission, found within the limits. */
export class Listing {
  readonly files: ListedFile[] = [];
  /** What was not looked into, by its path. */
  readonly junk: Map<string, TreeNode> = new Map();
  readonly openedZips: string[] = [];
  readonly #links: { path: string; target: string }[] = [];
  #entries: number = 0;

  private constructor(private readonly budget: ZipBudget | undefined) {}

  /** Zips are opened only if there is a budget for them. */
  static async of(nodes: TreeNode[], budget?: ZipBudget): Promise<Listing> {
    const listing = new Listing(budget);
    await listing.#walk(nodes, { folder: "", repairs: [], zipDepth: 0 });
    listing.#copyLinkedFiles();
    return listing;
  }

  #count(entries: number): void {
    this.#entries += entries;
    if (this.#entries <= LIMITS.entries) return;
    throw new Hold(
      `The submission is over the limit of ${LIMITS.entries} files and folders. Hand in only the work.`,
    );
  }

  async #walk(nodes: TreeNode[], place: Place): Promise<void> {
    this.#count(nodes.length);
    for (const node of nodes) await this.#visit(node, place);
  }

  async #visit(node: TreeNode, place: Place): Promise<void> {
    const path = place.folder + node.name;
    // A name has several parts where a zip with backslashes was unpacked.
    const parts = node.name.split("/");
    if (node.kind === "refused") throw refusal(path, node.reason);
    if (parts.includes("..") || parts[0] === "") throw refusal(path, LEAVES_FOLDER);
    if (parts.some(isJunk)) return void this.junk.set(path, node);
    if (path.split("/").length > LIMITS.folderDepth) {
      throw refusal(
        path,
        `lies deeper than the limit of ${LIMITS.folderDepth} folders. Hand in only the work.`,
      );
    }
    const repairs = node.repair ? [...place.repairs, node.repair] : place.repairs;
    const inside = { ...place, folder: `${path}/`, repairs };
    if (node.kind === "folder") await this.#walk(await about(path, () => node.children()), inside);
    else if (node.kind === "link") this.#addLink(path, await about(path, () => node.target()));
    else if (this.budget && isZipName(path)) await this.#walkZip(path, node, inside, this.budget);
    else this.files.push({ path, node, repairs });
  }

  async #walkZip(path: string, node: FileNode, inside: Place, budget: ZipBudget): Promise<void> {
    if (inside.zipDepth >= LIMITS.zipDepth || this.openedZips.push(path) > LIMITS.zips) {
      throw refusal(
        path,
        `is past the limit of ${LIMITS.zips} zips, nested ${LIMITS.zipDepth} deep. Hand in one zip.`,
      );
    }
    const nodes = await about(path, () => openZip(node, budget));
    await this.#walk(nodes, { ...inside, zipDepth: inside.zipDepth + 1 });
  }

  #addLink(path: string, written: string): void {
    const target = posix.join(posix.dirname(path), written.replaceAll("\\", "/")).replace(/\/$/, "");
    if (/^([\\/]|[a-z]:)/i.test(written) || target.split("/")[0] === "..") {
      throw refusal(path, `is a link that ${LEAVES_FOLDER}`);
    }
    // A link to one of its own parent folders would repeat for ever.
    if (target !== "." && !path.startsWith(`${target}/`)) this.#links.push({ path, target });
  }

  /** Links are resolved within this listing, so that nothing outside it can be reached. */
  #copyLinkedFiles(): void {
    for (const { path, target } of this.#links) {
      const linked = this.files.filter((file) => file.path === target || file.path.startsWith(`${target}/`));
      this.#count(linked.length);
      this.files.push(...linked.map((file) => ({ ...file, path: path + file.path.slice(target.length) })));
    }
  }
}
