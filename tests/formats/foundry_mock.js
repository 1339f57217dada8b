// Runs the macro on standard input against a model of Foundry's document API, and prints the world that results.
// The arguments are Foundry's version, and the GM's answer to the question on a second run.
import { readFileSync } from "node:fs";

const [version, answer] = process.argv.slice(2);
const world = new Map();
const folders = new Map();
let fresh = 0;

function stored(collection, data, { keepId = false } = {}) {
  const id = keepId && data._id ? data._id : String(++fresh).padStart(16, "0");
  if (!/^[A-Za-z0-9]{16}$/.test(id) || collection.has(id) || !data.name) throw new Error(`Invalid document ${id}`);
  const source = { ...structuredClone(data), _id: id };
  collection.set(id, { id, source, toObject: () => structuredClone(source) });
  return collection.get(id);
}

const globals = {
  game: { version, user: { isGM: true }, tables: world, folders },
  ui: { notifications: { info() {}, error() {} } },
  foundry: { applications: { api: { DialogV2: { confirm: async () => answer === "yes" } } } },
  Folder: { create: async (data, options) => stored(folders, data, options) },
  RollTable: {
    async fromImport(source) {
      if (Number(source._stats.coreVersion) > Number(version)) throw new Error("From a newer core version");
      return { toObject: () => structuredClone(source) };
    },
    createDocuments: async (list, options) => list.map((data) => stored(world, data, options)),
    deleteDocuments: async (ids) => ids.forEach((id) => world.delete(id)),
  },
};

// This lists every text that a draw can end in, and fails as Foundry does on a draw that goes too deep.
function texts(id, depth = 0) {
  if (depth > 5) throw new Error("Maximum recursion depth exceeded");
  return world.get(id).source.results.flatMap((result) => {
    if (result.type === "text") return [result.description ?? result.text];
    return texts(result.documentId ?? result.documentUuid.replace("RollTable.", ""), depth + 1);
  });
}

(async () => {
  const AsyncFunction = (async () => {}).constructor;
  const macro = new AsyncFunction(...Object.keys(globals), `{${readFileSync(0, "utf8")}\n}`);
  await macro(...Object.values(globals));
  if (answer) {
    for (const { source } of world.values()) source.name += " edited";
    await macro(...Object.values(globals));
  }
  const tables = [...world.values()].filter(({ source }) => folders.has(source.folder));
  console.log(JSON.stringify(Object.fromEntries(tables.map(({ id, source }) => [source.name, texts(id)]))));
})();
