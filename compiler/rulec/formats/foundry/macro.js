// This creates a pack's roll tables. In Foundry, make a macro of the type Script, paste all of this in, and run it.
const pack = PACK;

if (!game.user.isGM) return ui.notifications.error("Only a GM can create these tables.");

// Foundry checks and migrates every table before anything in the world is changed.
const tables = [];
for (const source of pack.tables) tables.push((await RollTable.fromImport(source)).toObject());

const existing = tables.map((table) => game.tables.get(table._id)).filter(Boolean);
if (existing.length) {
  const agreed = await foundry.applications.api.DialogV2.confirm({
    window: { title: "Replace tables?" },
    content: `<p>This world already has ${existing.length} of these tables. Replacing them discards your edits.</p>`,
    rejectClose: false,
  });
  if (!agreed) return;
}

if (!game.folders.get(pack.folder._id)) await Folder.create(pack.folder, { keepId: true });
for (const table of tables) {
  const old = game.tables.get(table._id)?.toObject();
  Object.assign(table, old ? { folder: old.folder, ownership: old.ownership } : { folder: pack.folder._id });
}
if (existing.length) await RollTable.deleteDocuments(existing.map((table) => table.id));

// Tables refer to each other by id, so the ids must be kept.
const made = await RollTable.createDocuments(tables, { keepId: true });
ui.notifications.info(`Created ${made.length} of ${tables.length} roll tables.`);
