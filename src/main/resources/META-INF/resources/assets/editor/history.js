// Lists a template's versions. Each opens to its differences, and can be restored.
import { showDiff } from "./diff.js";

const PAGE = 10;
const { api, element, toast } = plenum;
const part = (id) => document.getElementById(id);

/** Returns the function that loads the list afresh. */
export function versionHistory({ path, standard, draft, restore }) {
  const textOf = async (version) => (version ? (await api("GET", `${path}/versions/${version}`)).body.content : standard);

  function comparison(version, isNewest) {
    const diff = element("div", { className: "diff mono", role: "group", ariaLabel: `Differences of version ${version}`, tabIndex: 0 });
    const against = element("select", { ariaLabel: "Compare" },
      element("option", { value: "previous" }, "What this version changed"),
      element("option", { value: "editor" }, "From this version to the editor"));
    const show = async () => {
      try {
        const pair = against.value === "previous" ? [textOf(version - 1), textOf(version)] : [textOf(version), draft()];
        showDiff(diff, ...(await Promise.all(pair)));
      } catch (error) {
        toast(error.message);
      }
    };
    against.onchange = show;
    show();
    const button = element("button", { className: "button", type: "button", onclick: () => restore(version) }, `Restore version ${version}`);
    return element("div", { className: "stack" }, element("div", { className: "row apart" }, against, isNewest ? "" : button), diff);
  }

  function entry({ version, author, savedAt, isDefault }, isNewest) {
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const summary = element("summary", {},
      element("span", { className: "strong" }, `Version ${version}`), " ",
      element("span", { className: "hint" }, `${isDefault ? "Reset" : "Saved"} by ${author}, `, element("time", { dateTime: savedAt }, when)), " ",
      isNewest ? element("span", { className: "badge good" }, "In use") : "");
    const details = element("details", { className: "version" }, summary);
    details.ontoggle = () => (details.open ? details.append(comparison(version, isNewest)) : summary.nextSibling?.remove());
    return details;
  }

  async function load(cursor = "") {
    try {
      const { items, next } = (await api("GET", `${path}/versions?limit=${PAGE}&cursor=${cursor}`)).body;
      part("versions")[cursor ? "append" : "replaceChildren"](...items.map((item, index) => entry(item, !cursor && !index)));
      part("no-versions").hidden = items.length > 0;
      part("older").hidden = !next;
      part("older").firstElementChild.onclick = () => {
        part("older").hidden = true;
        load(next);
      };
    } catch (error) {
      toast(error.message);
    }
  }

  return load;
}
