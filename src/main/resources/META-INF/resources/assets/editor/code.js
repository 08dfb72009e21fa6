// Ace, set up for prose with FreeMarker in it, under a policy that allows no inline style and no worker.
ace.config.set("useStrictCSP", true);
const { Range } = ace.require("ace/range");
const mode = new (ace.require("ace/mode/ftl").Mode)();

export function createEditor(element) {
  const editor = ace.edit(element, {
    mode,
    useWorker: false,
    newLineMode: "unix",
    wrap: true,
    indentedSoftWrap: false,
    minLines: 18,
    maxLines: 24,
    fontSize: "12.5px",
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    highlightActiveLine: false,
    behavioursEnabled: false,
    enableBasicAutocompletion: [],
    enableLiveAutocompletion: [],
    placeholder: "Empty, so the default applies.\nWrite your own, or start from the default.",
    textInputAriaLabel: "Template",
  });
  editor.renderer.setScrollMargin(10, 10);
  editor.renderer.setPadding(10);
  // Tabs are removed from templates, so the key keeps its usual job of moving on.
  editor.commands.removeCommands(["indent", "outdent", "showSettingsMenu", "openCommandPalette", "find", "replace", "gotoline"]);
  // An open list would only be narrowed. After a dot it must give way to that field's own.
  editor.commands.on("exec", ({ command, args }) => {
    if (command.name === "insertstring" && /\W/.test(args)) editor.completer?.detach();
  });
  // Ace narrows the list on a timer. An Enter that overtook it would put the field behind the letters just typed.
  editor.commands.on("afterExec", () => {
    if (editor.completer?.changeTimer.isPending()) editor.completer.changeTimer.call();
  });
  const input = editor.textInput.getElement();
  input.ariaLabel = "Template";
  input.setAttribute("aria-describedby", "editor-help");
  element.querySelectorAll(".ace_scrollbar").forEach((bar) => Object.assign(bar, { ariaHidden: "true", tabIndex: -1 }));
  return editor;
}

/** Colours a block of template text as the editor would. */
export function highlight(block) {
  let state = "start";
  block.replaceChildren(...block.textContent.trimEnd().split("\n").flatMap((line) => {
    const read = mode.getTokenizer().getLineTokens(line, state);
    state = read.state;
    const span = ({ type, value }) => plenum.element("span", { className: `ace_${type.replaceAll(".", " ace_")}` }, value);
    return [...read.tokens.map(span), "\n"];
  }));
}

/** The server counts lines from 1, and columns from 1 in whole characters. */
export function position(editor, { line, column = 1 }) {
  return { row: line - 1, column: [...editor.session.getLine(line - 1)].slice(0, column - 1).join("").length };
}

/** Marks each finding's line, and the word at its column. Returns a function that takes the marks away. */
export function mark(editor, findings) {
  const { session } = editor;
  const undo = findings.filter((finding) => finding.line).map((finding) => {
    const { row, column } = position(editor, finding);
    const length = session.getLine(row).slice(column).match(/^\W?[\w.#]*/)[0].length;
    const marker = finding.column && session.addMarker(new Range(row, column, row, column + length), "mark-bad", "text");
    session.addGutterDecoration(row, `line-${finding.tone}`);
    return () => {
      session.removeGutterDecoration(row, `line-${finding.tone}`);
      if (marker) session.removeMarker(marker);
    };
  });
  return () => undo.forEach((step) => step());
}
