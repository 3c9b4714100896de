import { tr } from "/scripts/text.js";
import { openEditor } from "./editor.js";
import { openList } from "./list.js";
import { openWhy } from "./why.js";

export default {
  title: tr("Opps"),
  order: 10,
  icon: "M6 17a6 6 0 0 1 12 0M3 17h18M8 21h8M12 4v3M4.5 8l2 2M19.5 8l-2 2",
  open([page, ...rest], app) {
    if (page === "new") return openEditor( { name: rest[0] ?? "", when: rest[1] ?? "" });
    if (page === "edit") return openEditor( { existing: rest[0] });
    return page === "why" ? openWhy(rest[0]) : openList(app, { isAdding: page === "add" });
  },
};
