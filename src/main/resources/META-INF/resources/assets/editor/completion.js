// Offers fields inside ${…} and tags, and nothing in prose.
const DIRECTIVES = ["if", "elseif", "else", "list", "sep", "assign"];

/** @param fields a tree of {name, type, fields} */
export function completer(fields) {
  const member = fields.find((field) => field.type === "member").fields;

  // The only lists among the fields hold members, so that is what a loop or a lambda over one of them names.
  function variables(before) {
    const lists = fields.filter((field) => field.type === "members").map((field) => field.name).join("|");
    const declared = before.matchAll(new RegExp(`(?:${lists})\\b(?:\\?\\w+\\((\\w+) *->)?(?:[^\\n<]*? as (\\w+))?`, "g"));
    const names = new Set([...declared].flatMap((match) => match.slice(1)).filter(Boolean));
    return [...names].map((name) => ({ name, type: "member", fields: member }));
  }

  function candidates(before) {
    if (/<\/?#\w*$/.test(before.slice(-20))) return DIRECTIVES.map((name) => ({ name, type: "directive" }));
    const code = before.slice(-500).match(/(?:\$\{[^}]*|<#\w+\s(?:->|[^>])*)$/)?.[0];
    if (!code || /\?\w*$/.test(code) || code.split('"').length % 2 === 0) return [];
    const path = code.match(/[\w.]*$/)[0].split(".").slice(0, -1);
    const step = (known, name) => known.find((field) => field.name === name && field.type !== "members")?.fields ?? [];
    return path.reduce(step, [...variables(before), ...fields]);
  }

  return {
    identifierRegexps: [/\w/],
    triggerCharacters: [".", "{", "#"],
    getCompletions(editor, session, cursor, prefix, done) {
      const before = session.getValue().slice(0, session.doc.positionToIndex(cursor));
      done(null, candidates(before).map(({ name, type }) => ({ value: name, meta: type })));
    },
  };
}
