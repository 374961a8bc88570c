// Writes the settings and the notes into wiki/tiddlers, a day apart and oldest first.
const fs = require("fs");

// Title, tags, text, other fields.
const tiddlers = [
  ["$:/SiteTitle", "", "Garden Notebook"],
  ["$:/SiteSubtitle", "", "notes from plot nine"],
  ["$:/DefaultTiddlers", "", "Welcome"],
  ["Plants", "", '<<list-links "[tag[Plants]sort[]]">>'],
  ["Tomato", "Plants", "Likes sun and grows well beside [[Basil]].", { bed: "South" }],
  ["Basil", "Plants", "Pinch out the flowers every week.", { bed: "South" }],
  ["Rhubarb", "Plants", "Do not pick it in the first year.", { bed: "North" }],
  ["Recipes", "", '<<list-links "[tag[Recipes]sort[]]">>'],
  ["Tomato Soup", "Recipes", "# Roast six of the [[Tomato]] crop.\n# Add stock.\n# Finish with [[Basil]]."],
  ["Rhubarb Crumble", "Recipes", "Bake the [[Rhubarb]] for forty minutes."],
  ["Sowing Calendar", "", "|!Crop |!Sow |!Harvest |\n|Tomato |March |August |\n|Basil |April |July |\n|Leek |February |October |"],
  ["Mend the fence", "Task", "Two posts are loose."],
  ["Order seeds", "Task Done", "Leeks and basil."],
  ["Paint the shed", "Task", "Green, like the gate."],
  ["Jobs", "", '<$list filter="[tag[Task]sort[]]">\n\n<$checkbox tag="Done"> <$view field="title"/></$checkbox>\n\n</$list>'],
  ["Welcome", "", "This is the notebook of our garden.\n\n* [[Plants]]\n* [[Recipes]]\n* [[Sowing Calendar]]\n* [[Jobs]]\n* [[Compost]]"],
];

fs.mkdirSync("wiki/tiddlers", { recursive: true });
tiddlers.forEach(([title, tags, text, fields], i) => {
  const time = `202403${String(i + 1).padStart(2, "0")}120000000`;
  const head = Object.entries({ title, tags, created: time, modified: time, modifier: "Ada", ...fields });
  fs.writeFileSync(`wiki/tiddlers/${title.replace(/[$:/]/g, "_")}.tid`, `${head.map((field) => field.join(": ")).join("\n")}\n\n${text}`);
});
