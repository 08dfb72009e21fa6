<#ftl attributes={"layout": "keep"} strip_whitespace=true>
This is the first round, and you have seen no other view. Answer the principal only, and refer to no other agent.
