<#ftl attributes={"layout": "keep"}>
Some earlier messages are replaced by this summary:
${Summary.Text}
